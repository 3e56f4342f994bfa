"""A net to a checked ONNX file."""
