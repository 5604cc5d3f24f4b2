"""The course's game-file format. `report.check_file` takes a file's text through five steps:

1. `tidying` undoes what editors and chat apps do to characters, and splits it into lines.
2. `parts` tells the letters, the sizes and the rows from what surrounds them.
3. `kinds` stops at a file that is something else.
4. `header` gives each ship its size.
5. `survey` checks that each ship is whole, with `excuses` for what a slip in a row would break.
"""
