"""Labels that people assign, and choosing the documents that most need one."""
