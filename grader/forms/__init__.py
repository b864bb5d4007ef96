"""What an answer must look like, and how its rows are understood. A form holds no solution, so kits carry it."""
