/* Hangman for words of ASCII letters, as the benchmark's compiled submission. */

#include <stdio.h>
#include <string.h>

int main(void) {
    char word[100], shown[100] = "", guess[8];
    puts("Anna arvattava sana.");
    if (scanf("%99s", word) != 1) return 1;
    memset(shown, '_', strlen(word));
    puts("Tervetuloa pelaamaan hirsipuuta!");
    for (int mistakes = 0; mistakes < 7;) {
        printf("Sana on nyt %s\nArvaa seuraava kirjain.\n", shown);
        if (scanf("%7s", guess) != 1) return 1;
        int is_new = strchr(word, *guess) && !strchr(shown, *guess);
        for (size_t at = 0; word[at]; at++) {
            if (word[at] == *guess) shown[at] = *guess;
        }
        mistakes += !is_new;
        puts(is_new ? "Hyva, se kuuluu sanaan."
                    : "Kirjain ei esiinny sanassa tai se on arvattu aikaisemmin.");
        if (strcmp(word, shown) == 0) {
            printf("Voitit! Sana todellakin on %s\n", word);
            return 0;
        }
    }
    printf("Havisit! Oikea sana on %s\n", word);
    return 0;
}
