caption-start = Začiatočné rozloženie
caption-why = Prečo
caption-board = Plocha
caption-before-move = Pred ťahom
caption-after-move = Po ťahu
caption-printed = Výstup
sliding-at-size = Pri rozmere { $size }: { $finding }
sliding-after-winning-move = Po víťaznom ťahu dielikom { $tile }: { $finding }
sliding-after-legal-move = Po povolenom ťahu dielikom { $tile }: { $finding }
sliding-after-illegal-move = Po nepovolenom ťahu dielikom { $tile }: { $finding }
sliding-all-sizes-right = Správne pri všetkých deviatich rozmeroch.
sliding-given-sizes-right = Správne pri rozmeroch zo spúšťacích krokov: { $sizes }.
sliding-starts-vary = Začiatočné rozloženia sa líšia.
sliding-starts-solvable =
    { $count ->
        [one] Jediné začiatočné rozloženie, ktoré sa objavilo, sa dá vyriešiť.
        [few] Všetky { $count } rôzne začiatočné rozloženia sa dajú vyriešiť.
        [many] Všetky rôzne začiatočné rozloženia ({ $count }) sa dajú vyriešiť.
       *[other] Všetkých { $count } rôznych začiatočných rozložení sa dá vyriešiť.
    }
sliding-flawed = Pri rozmere { $size }: { $flaw }.
sliding-wrong-tile-removed = Pri rozmere { $size } bol odobratý dielik { $removed }; má to byť dielik { $last } z pravého dolného rohu.
sliding-swapped-size = Riadky a stĺpce sú vymenené: počet riadkov mal byť { $rows } a počet stĺpcov { $cols }, ale program vytvoril plochu { $size }.
sliding-wrong-size = Počet riadkov mal byť { $rows } a počet stĺpcov { $cols }, ale program vytvoril plochu { $size }.
sliding-unsolvable = Program vytvoril na ploche { $size } rozloženie, ktoré sa nedá vyriešiť.
sliding-same-start = Pri rozmere { $size } vzniklo pri všetkých spusteniach ({ $launches }) rovnaké rozloženie, hoci čas medzitým plynul.
sliding-always-solved = Pri rozmere { $size } sa všetky spustenia ({ $launches }) začali s už vyriešenou skladačkou.
sliding-mostly-solved =
    { $draws ->
        [one] Pri rozmere { $size } bola skladačka vyriešená už na začiatku v { $solved } z { $draws } prípadu.
        [few] Pri rozmere { $size } bola skladačka vyriešená už na začiatku v { $solved } z { $draws } prípadov.
        [many] Pri rozmere { $size } bola skladačka vyriešená už na začiatku v { $solved } z { $draws } prípadu.
       *[other] Pri rozmere { $size } bola skladačka vyriešená už na začiatku v { $solved } z { $draws } prípadov.
    }
sliding-won-without-board = Pri rozmere { $size } program oznámil výhru, ale neukázal plochu.
sliding-moves-right = Povolené ťahy fungujú a nepovolené nič nerobia.
sliding-win-right = Výhra sa oznámi pri víťaznom ťahu.
sliding-no-game = Nedala sa zahrať žiadna hra.
sliding-no-game-to-win = Program nevytvoril žiadne rozloženie, ktoré by sa dalo dohrať až do výhry.
sliding-move-ignored =
    Dielik { $tile } sa mal posunúť { $direction ->
        [up] nahor
        [down] nadol
        [left] doľava
       *[right] doprava
    } na prázdne políčko, ale nič sa nepohlo.
sliding-wrong-move =
    Dielik { $tile } sa mal posunúť { $direction ->
        [up] nahor
        [down] nadol
        [left] doľava
       *[right] doprava
    } na prázdne políčko, ale stalo sa niečo iné.
sliding-wrapping-move = Plocha sa zmenila, hoci dielik { $tile } by sa na prázdne políčko dostal len cez okraj.
sliding-diagonal-move = Plocha sa zmenila, hoci dielik { $tile } sa prázdneho políčka dotýka len rohom.
sliding-distant-move = Plocha sa zmenila, hoci dielik { $tile } nie je vedľa prázdneho políčka.
sliding-frozen = Program prestal prijímať ťahy, akoby bola hra vyhratá, ale skladačka nie je vyriešená.
sliding-early-solved = Program vypísal `Solved` a skončil, ale skladačka nie je vyriešená.
sliding-early-dialog = Program otvoril dialógové okno, ale skladačka nie je vyriešená.
sliding-early-end = Program skončil, ale skladačka nie je vyriešená.
sliding-early-picture = Program doplnil obrázok, ale skladačka nie je vyriešená.
sliding-early-removal = Program odstránil plochu, ale skladačka nie je vyriešená.
sliding-early-announcement = Program oznámil výhru, ale skladačka nie je vyriešená.
sliding-no-sign-of-win = Výhru nič neoznámilo. Všetko, čo sa zmenilo, sa menilo aj počas hry.
sliding-documents-found = Našlo sa: { $names }.
sliding-no-document = Odovzdaná práca neobsahuje žiadny dokument alebo má len prázdny; pridaj README.txt, ktorý opisuje riešenie a spôsob, ako ho zostaviť.
sliding-asked-without-board = Program si pýtal vstup, ale nevypísal plochu.
sliding-ended-without-board = Program skončil a nevypísal plochu.
sliding-how-to-print = Rozmer určujú argumenty ROWS COLS; plochu vypíš po riadkoch, so znakom _ . alebo 0 pre prázdne políčko.
sliding-asked-after-win = Program si pýtal ďalší vstup; má vypísať `Solved` a skončiť.
sliding-ended-without-solved = Program skončil a nevypísal `Solved`.
sliding-miscut = Dieliky nie sú rovnaké časti obrázka rozstrihaného na tento počet riadkov a stĺpcov.
sliding-ended-before-game = Program skončil skôr, než sa hra mohla začať.
sliding-never-shuffled = Obrázok nezamiešal žiadny z vyskúšaných klávesov ani tlačidiel.
sliding-asks-before-window = Program si pýta vstup skôr, než otvorí okno.
sliding-no-picture = V okne nevidno žiadnu časť obrázka.
sliding-unclear-board = Časti obrázka sú na obrazovke, ale plocha sa nedá rozpoznať.
sliding-restless-board = Plocha sa neprestáva meniť.
sliding-needs-steps = Ak sa program spúšťa po svojom, učiteľ mu môže zadať spúšťacie kroky.
sliding-board-vanished = Plocha zmizla.
sliding-board-lost = Plocha sa už nedá rozpoznať.
sliding-may-have-limit = Hra sa skončila, hoci doska mala ďaleko k vyriešeniu. Môže mať limit času alebo ťahov, preto ju musí vyskúšať človek.
sliding-restless-window = Okno sa stále mení, takže sa nedá povedať, či oznamuje výhru.
sliding-error-at-win = Obrazovka sa zmenila, ale program vypísal aj chybu. Človek musí posúdiť, či oznamuje výhru.
sliding-cut-short = Pri rozmere { $size } dieliky pri jednom okraji presahujú obrázok a sú sčasti prázdne. Šírku obrázka vydeľ počtom stĺpcov a výšku počtom riadkov.
sliding-other-size = Kroky, ktoré sa našli pre tento rozmer, viedli k ploche iného rozmeru.
sliding-too-small = Program vytvoril plochu { $size }, ktorá je na hodnotenie príliš malá.
sliding-other-build = Odovzdaná práca je zrejme napísaná pre iné nástroje na zostavenie alebo inú verziu jazyka, preto ju musí niekto vyskúšať.
sliding-window-closed = Program zavrel svoje okno a bežal ďalej bez neho.
sliding-tiny-window = Okno programu je príliš malé na to, aby niečo ukázalo. Treba mu nastaviť veľkosť.
sliding-error-without-window = Program vypísal chybu a bežal ďalej bez okna.
sliding-other-game = Nájdená plocha nemá voľné políčko. Môže to byť iná hra a posúvačka sa možno spúšťa iným tlačidlom.
sliding-no-way-to-move = Dielikom nepohlo kliknutie, kláves ani potiahnutie. Hra sa možno ovláda inak.
caption-errors-in-window = Chybový výstup
sliding-found-sizes-right = Správne pri rozmeroch, ktoré sa v programe podarilo nájsť: { $sizes }.
sliding-started-by-instructor = Program bol spustený podľa spúšťacích krokov od učiteľa.
sliding-started-without-arguments = Program bol spustený bez argumentov.
sliding-started-with-arguments = Program bol spustený s argumentmi { $args }.
sliding-pictures-replaced = Hodnotiaci program nahradil svojím obrázkom toto: { $names }.
sliding-folders-made = Program ukladá obrázky do priečinka { $names }. Ten chýbal, a preto bol vytvorený.
sliding-steps-found = K ploche viedli tieto kroky: { $steps }.
sliding-few-sizes-found = Menej než deväť rozmerov: program sa hodnotil len pri { $sizes }, lebo sa nenašiel spôsob, ako zvoliť iný rozmer.
sliding-few-sizes-given = Menej než deväť rozmerov: program sa hodnotil len pri { $sizes }, ako určujú jeho spúšťacie kroky.
sliding-arrows-only = Len klávesy so šípkami: kliknutie na dielik ho neposunie.
sliding-letters-only = Len klávesy W, A, S a D: kliknutie na dielik ho neposunie.
sliding-buttons-only = Len smerové tlačidlá: kliknutie na dielik ho neposunie.
sliding-drags-only = Len ťahaním: dielik treba potiahnuť na prázdne políčko, kliknutie nestačí.
caption-attempt = Pokus { $number }, s argumentmi { $args }
caption-attempt-replacing = Pokus { $number }, s argumentmi { $args } a s obrázkom hodnotiaceho programu namiesto odovzdaného
caption-pictures-found = Obrázky, ktoré odovzdaná práca obsahuje alebo spomína
caption-launch-block = Návrh spúšťacích krokov pre súbor k prepínaču --launch alebo pre [student."ID".launch] v overrides.toml
sliding-dry-run-board = Toto je skúšobné spustenie pri rozmere { $asked } a nič sa nehodnotí. Kroky vedú k ploche { $size }.
sliding-dry-run-no-board = Toto je skúšobné spustenie pri rozmere { $asked } a nič sa nehodnotí. Kroky nevedú k žiadnej ploche.
sliding-dry-run-stopped = Program sa nepripravil na krok { $number }.
caption-before-steps = Pred prvým krokom
caption-after-step = Po kroku { $number }, { $step }
