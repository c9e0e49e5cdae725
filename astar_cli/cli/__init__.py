"""The command line: flags, help, exit statuses, batches, and the questions at a terminal."""
