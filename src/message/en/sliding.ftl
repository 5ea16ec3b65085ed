caption-start = Start
caption-why = Why
caption-board = Board
caption-before-move = Before the move
caption-after-move = After the move
caption-printed = Output

# $finding is one or more whole sentences.
sliding-at-size = At { $size }: { $finding }
sliding-after-winning-move = After the winning move of tile { $tile }: { $finding }
sliding-after-legal-move = After the legal move of tile { $tile }: { $finding }
sliding-after-illegal-move = After the illegal move of tile { $tile }: { $finding }

## The starts

sliding-all-sizes-right = Right at all nine sizes.
sliding-given-sizes-right = Right at the sizes of its launch steps: { $sizes }.
sliding-starts-vary = The starts vary.
sliding-starts-solvable =
    { $count ->
        [one] The one start that was seen can be solved.
       *[other] All { $count } distinct starts can be solved.
    }
sliding-flawed = At { $size }, { $flaw }.
sliding-wrong-tile-removed = At { $size }, tile { $removed } was removed; it should be tile { $last }, from the bottom right corner.
sliding-swapped-size = Rows and columns are swapped: asked for { $rows } rows and { $cols } columns, the program dealt { $size }.
sliding-wrong-size = Asked for { $rows } rows and { $cols } columns, the program dealt { $size }.
sliding-unsolvable = The program dealt a { $size } board that cannot be solved.
sliding-same-start = At { $size }, all { $launches } launches dealt the same board, though the clock moved on.
sliding-always-solved = At { $size }, all { $launches } launches began with the board already solved.
sliding-mostly-solved = At { $size }, { $solved } of { $draws } starts were already solved.
sliding-won-without-board = At { $size }, the program announced the win without showing a board.

## Moves and the win

sliding-moves-right = Legal moves work, and illegal ones do nothing.
sliding-win-right = The win is announced at the winning move.
sliding-no-game = No game could be played.
sliding-no-game-to-win = The program dealt no board that could be played to the win.
sliding-move-ignored =
    Tile { $tile } should slide { $direction ->
        [up] up
        [down] down
        [left] left
       *[right] right
    } into the gap, but nothing moved.
sliding-wrong-move =
    Tile { $tile } should slide { $direction ->
        [up] up
        [down] down
        [left] left
       *[right] right
    } into the gap, but something else happened.
sliding-wrapping-move = The board changed, though tile { $tile } could reach the gap only round the edge.
sliding-diagonal-move = The board changed, though tile { $tile } touches the gap only at a corner.
sliding-distant-move = The board changed, though tile { $tile } is not beside the gap.
sliding-frozen = The program stopped taking moves, as if the game were won, but the board is not solved.
sliding-early-solved = The program printed `Solved` and ended, but the board is not solved.
sliding-early-dialog = The program opened a dialog, but the board is not solved.
sliding-early-end = The program ended, but the board is not solved.
sliding-early-picture = The program completed the picture, but the board is not solved.
sliding-early-removal = The program took the board away, but the board is not solved.
sliding-early-announcement = The program announced the win, but the board is not solved.
sliding-no-sign-of-win = Nothing announced the win. Whatever changed had also changed while the game was still on.

## Documentation

sliding-documents-found = Found { $names }.
sliding-no-document = The entry holds no document, or only an empty one; add a README.txt that describes the solution and how to build it.

## In a terminal

sliding-asked-without-board = The program asked for input without printing a board.
sliding-ended-without-board = The program ended without printing a board.
sliding-how-to-print = The size comes as the arguments ROWS COLS; print a row a line, with _ . or 0 for the gap.
sliding-asked-after-win = The program asked for more input; it should print `Solved` and end.
sliding-ended-without-solved = The program ended without printing `Solved`.

## In a window

sliding-miscut = The tiles are not the pieces of an even cut into this many rows and columns.
sliding-ended-before-game = The program ended before a game could start.
sliding-never-shuffled = The picture is not shuffled, by any key or button that was tried.
sliding-asks-before-window = The program asks for input before it opens a window.
sliding-no-picture = The window shows no part of the picture.
sliding-unclear-board = Parts of the picture are on the screen, but no board can be made out.
sliding-restless-board = The board never stops changing.
sliding-needs-steps = If it has its own way of starting, the instructor can give it launch steps.
sliding-board-vanished = The board vanished.
sliding-board-lost = The board can no longer be made out.
sliding-may-have-limit = The game ended while the board was far from solved. It may have a limit on time or moves, so a person needs to play it.
sliding-restless-window = The window changes all the time, and may or may not announce the win.
sliding-error-at-win = The screen changed, but the program also printed an error. A person needs to see whether it announces the win.
sliding-cut-short = At { $size }, the tiles along one edge reach past the picture, and are partly empty. Divide the picture's width by the columns, and its height by the rows.
sliding-other-size = The steps that were found for this size led to a board of another size.
sliding-too-small = The program dealt a { $size } board, which is too small to judge.
sliding-other-build = The entry seems to be written for other build tools or another version of its language, so a person must try it.
sliding-window-closed = The program closed its window, and went on running without one.
sliding-tiny-window = The program's window is too small to show anything. It needs to be given a size.
sliding-error-without-window = The program printed an error, and went on running without a window.
sliding-other-game = The board that was found has no gap. It may be another game, with the sliding puzzle behind another button.
sliding-no-way-to-move = No tile moved by a click, by a key or by dragging. The game may be played in another way.
caption-errors-in-window = Error output

## How a window was started

sliding-found-sizes-right = Right at the sizes that it was found to have: { $sizes }.
sliding-started-by-instructor = The program was started by the instructor's launch steps.
sliding-started-without-arguments = The program was started without arguments.
sliding-started-with-arguments = The program was started with the arguments { $args }.
sliding-pictures-replaced = The grader's picture was put in the place of { $names }.
sliding-folders-made = The program saves pictures in { $names }, which was missing and was made for it.
sliding-steps-found = These steps led to the board: { $steps }.
sliding-few-sizes-found = Fewer than nine sizes: the program was graded only at { $sizes }, as no way to choose another size was found.
sliding-few-sizes-given = Fewer than nine sizes: the program was graded only at { $sizes }, as its launch steps say.
sliding-arrows-only = Arrow keys only: a click on a tile does not move it.
sliding-letters-only = The keys W, A, S and D only: a click on a tile does not move it.
sliding-buttons-only = Buttons for the four directions only: a click on a tile does not move it.
sliding-drags-only = Dragging only: a tile must be dragged to the gap, and a click does not do.
caption-attempt = Attempt { $number }, with the arguments { $args }
caption-attempt-replacing = Attempt { $number }, with the arguments { $args } and the grader's picture in the place of the entry's own
caption-pictures-found = Pictures that the entry holds or names
caption-launch-block = Launch steps to start from, for a --launch file or for [student."ID".launch] in overrides.toml

sliding-dry-run-board = This is a dry run at { $asked }, and grades nothing. The steps lead to a { $size } board.
sliding-dry-run-no-board = This is a dry run at { $asked }, and grades nothing. The steps lead to no board.
sliding-dry-run-stopped = The program never got ready for step { $number }.
caption-before-steps = Before the first step
caption-after-step = After step { $number }, { $step }
