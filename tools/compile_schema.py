"""Compiles sceneparse/spec/schema.proto. The result is committed, so that users need no protoc.

The compiled file names the oldest protobuf that can load it: keep pyproject.toml in step.
"""

from pathlib import Path

from grpc_tools import protoc  # type: ignore[import-untyped]

ROOT = Path(__file__).resolve().parent.parent
SCHEMA = ROOT / "sceneparse" / "spec" / "schema.proto"

if __name__ == "__main__":
    raise SystemExit(
        protoc.main(["protoc", f"-I{ROOT}", f"--python_out={ROOT}", f"--pyi_out={ROOT}", str(SCHEMA)])
    )
