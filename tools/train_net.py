"""The same as `sceneparse train`."""

from sceneparse.cli.train import command

if __name__ == "__main__":
    command()
