"""The same as `sceneparse export`."""

from sceneparse.cli.export import command

if __name__ == "__main__":
    command()
