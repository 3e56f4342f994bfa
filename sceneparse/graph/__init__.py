"""Messages to a graph with shapes, and the module that runs one."""
