"""What a job is, and the file that describes one."""
