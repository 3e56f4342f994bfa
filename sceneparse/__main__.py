from sceneparse.cli import main

main(prog_name="sceneparse")
