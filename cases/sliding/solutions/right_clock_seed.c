/* Seeds the shuffle with the clock's second, and keeps the number of swaps even. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int rows, cols, board[25];

static void swap(int a, int b)
{
    int kept = board[a];
    board[a] = board[b];
    board[b] = kept;
}

static int find(int tile)
{
    for (int i = 0; i < rows * cols; i++)
        if (board[i] == tile)
            return i;
    return -1;
}

static int finished(void)
{
    for (int i = 0; i < rows * cols - 1; i++)
        if (board[i] != i + 1)
            return 0;
    return 1;
}

static void shuffle(void)
{
    int swaps = 0;
    for (int i = rows * cols - 2; i > 0; i--) {
        int other = rand() % (i + 1);
        swap(i, other);
        swaps += other != i;
    }
    if (swaps % 2)
        swap(0, 1);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    rows = atoi(argv[1]);
    cols = atoi(argv[2]);
    for (int i = 0; i < rows * cols - 1; i++)
        board[i] = i + 1;
    srand(time(NULL));
    while (finished())
        shuffle();

    while (!finished()) {
        for (int i = 0; i < rows * cols; i++)
            printf("%3d%s", board[i], (i + 1) % cols ? "" : "\n");
        printf("Which tile (1-%d)?\n", rows * cols - 1);
        int tile;
        if (scanf("%d", &tile) != 1)
            return 1;
        int from = find(tile), gap = find(0);
        if (from >= 0 && abs(from / cols - gap / cols) + abs(from % cols - gap % cols) == 1)
            swap(from, gap);
        else
            puts("That one cannot move.");
    }
    puts("Puzzle solved.");
    return 0;
}
