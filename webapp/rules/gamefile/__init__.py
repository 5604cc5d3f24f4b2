"""The course's game-file format. `report.check_file` checks a file's text in five steps:

1. `tidying` undoes what editors and chat apps do to characters, and splits the text into lines.
2. `parts` separates the letters, the sizes and the grid's rows from any text around them.
3. `kinds` stops the check if the file is not a game file at all.
4. `header` matches each ship's letter with its size.
5. `grid_check` checks each ship. `row_errors` tells it which broken ships a wrong row explains.

For a faulty file, it repeats steps 2 to 5 after each of the `repairs`, and keeps the cheapest.
"""
