"""The narrative, tables and figures of each task. A chapter knows no format."""
