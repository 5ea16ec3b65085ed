caption-start = Kezdőállás
caption-why = Miért?
caption-board = Tábla
caption-before-move = A lépés előtt
caption-after-move = A lépés után
caption-printed = Kimenet
sliding-at-size = { $size } méretben: { $finding }
sliding-after-winning-move = A nyerő lépés után (lap: { $tile }): { $finding }
sliding-after-legal-move = Egy szabályos lépés után (lap: { $tile }): { $finding }
sliding-after-illegal-move = Egy szabálytalan lépés után (lap: { $tile }): { $finding }
sliding-all-sizes-right = Mind a kilenc méretben helyes.
sliding-given-sizes-right = Helyes az indítási lépésekben megadott méretekben: { $sizes }.
sliding-starts-vary = A kezdőállások változatosak.
sliding-starts-solvable =
    { $count ->
        [one] Az egyetlen látott kezdőállás kirakható.
       *[other] { $count } különböző kezdőállás fordult elő, és mind kirakható.
    }
sliding-flawed = { $size } méretben { $flaw }.
sliding-wrong-tile-removed = { $size } méretben a kivett lap száma { $removed }, pedig a jobb alsó sarok lapját ({ $last }) kellene kivenni.
sliding-swapped-size = A sorok és az oszlopok fel vannak cserélve: { $rows } sor és { $cols } oszlop helyett a program { $size } méretű táblát adott.
sliding-wrong-size = A kért { $rows } sor és { $cols } oszlop helyett a program { $size } méretű táblát adott.
sliding-unsolvable = A program olyan { $size } méretű táblát adott, amely nem rakható ki.
sliding-same-start = { $size } méretben { $launches } indításból mindegyik ugyanazt a táblát adta, pedig közben telt az idő.
sliding-always-solved = { $size } méretben { $launches } indításból mindegyik már kirakott táblával kezdődött.
sliding-mostly-solved = { $size } méretben { $draws } kezdőállásból { $solved } eleve ki volt rakva.
sliding-won-without-board = { $size } méretben a program úgy jelezte a győzelmet, hogy nem mutatott táblát.
sliding-moves-right = A szabályos lépések működnek, a szabálytalanokra nem történik semmi.
sliding-win-right = A program a nyerő lépésnél jelzi a győzelmet.
sliding-no-game = Egyetlen játékot sem sikerült lejátszani.
sliding-no-game-to-win = A program nem adott olyan táblát, amelyet győzelemig lehetett volna játszani.
sliding-move-ignored =
    A lapnak ({ $tile }) { $direction ->
        [up] felfelé
        [down] lefelé
        [left] balra
       *[right] jobbra
    } kellene csúsznia az üres helyre, de semmi sem mozdult.
sliding-wrong-move =
    A lapnak ({ $tile }) { $direction ->
        [up] felfelé
        [down] lefelé
        [left] balra
       *[right] jobbra
    } kellene csúsznia az üres helyre, de valami más történt.
sliding-wrapping-move = A tábla megváltozott, pedig a lap ({ $tile }) csak a tábla szélén át juthatna az üres helyre.
sliding-diagonal-move = A tábla megváltozott, pedig a lap ({ $tile }) csak a sarkával érinti az üres helyet.
sliding-distant-move = A tábla megváltozott, pedig a lap ({ $tile }) nincs az üres hely mellett.
sliding-frozen = A program nem fogad több lépést, mintha a játékos nyert volna, pedig a tábla nincs kirakva.
sliding-early-solved = A program kiírta a `Solved` szót, és véget ért, pedig a tábla nincs kirakva.
sliding-early-dialog = A program párbeszédablakot nyitott, pedig a tábla nincs kirakva.
sliding-early-end = A program véget ért, pedig a tábla nincs kirakva.
sliding-early-picture = A program kiegészítette a képet, pedig a tábla nincs kirakva.
sliding-early-removal = A program eltüntette a táblát, pedig az nincs kirakva.
sliding-early-announcement = A program győzelmet jelzett, pedig a tábla nincs kirakva.
sliding-no-sign-of-win = Semmi sem jelezte a győzelmet. Ami megváltozott, az játék közben is változott.
sliding-documents-found = Megvan: { $names }.
sliding-no-document = A beadott munkában nincs dokumentum, vagy csak üres van; tegyél bele egy README.txt fájlt, amely leírja a megoldást és a fordítás módját.
sliding-asked-without-board = A program bemenetet kért, de nem írt ki táblát.
sliding-ended-without-board = A program véget ért, de nem írt ki táblát.
sliding-how-to-print = A méretet a ROWS COLS argumentumok adják meg; a tábla minden sorát külön sorba írd ki, az üres helyet _ . vagy 0 jelölje.
sliding-asked-after-win = A program további bemenetet kért, pedig ki kellene írnia a `Solved` szót, és véget kellene érnie.
sliding-ended-without-solved = A program véget ért, de nem írta ki a `Solved` szót.
sliding-miscut = A lapok nem a kép ennyi sorra és oszlopra vágott, egyforma darabjai.
sliding-ended-before-game = A program véget ért, mielőtt a játék elkezdődhetett volna.
sliding-never-shuffled = A képet egyik kipróbált billentyű vagy gomb sem keverte meg.
sliding-asks-before-window = A program bemenetet kér, mielőtt ablakot nyitna.
sliding-no-picture = Az ablakban a kép egyetlen része sem látszik.
sliding-unclear-board = A kép részei látszanak a képernyőn, de tábla nem ismerhető fel.
sliding-restless-board = A tábla megállás nélkül változik.
sliding-needs-steps = Ha a programot másképp kell elindítani, a tanár megadhat hozzá indítási lépéseket.
sliding-board-vanished = A tábla eltűnt.
sliding-board-lost = A tábla már nem ismerhető fel.
sliding-may-have-limit = A játék véget ért, pedig a tábla még messze volt a kirakottól. Lehet benne idő- vagy lépéskorlát, ezért egy embernek kell kipróbálnia.
sliding-restless-window = Az ablak folyton változik, ezért nem dönthető el, hogy jelzi-e a győzelmet.
sliding-error-at-win = A képernyő megváltozott, de a program hibát is kiírt. Embernek kell megnéznie, hogy bejelenti-e a győzelmet.
sliding-cut-short = { $size } méretben az egyik szélen a lapok túlnyúlnak a képen, és részben üresek. A kép szélességét az oszlopok, a magasságát a sorok számával oszd el.
sliding-other-size = Az ehhez a mérethez talált lépések más méretű táblához vezettek.
sliding-too-small = A program { $size } méretű táblát adott, amely túl kicsi az értékeléshez.
sliding-other-build = Úgy tűnik, a beadott munka más fordítóeszközökhöz vagy a nyelv más verziójához készült, ezért valakinek ki kell próbálnia.
sliding-window-closed = A program bezárta az ablakát, és ablak nélkül futott tovább.
sliding-tiny-window = A program ablaka túl kicsi ahhoz, hogy bármi látsszon benne. Méretet kell adni neki.
sliding-error-without-window = A program hibát írt ki, és ablak nélkül futott tovább.
sliding-other-game = A megtalált táblán nincs üres hely. Lehet, hogy ez másik játék, a tili-toli pedig egy másik gombbal indul.
sliding-no-way-to-move = Sem kattintásra, sem billentyűre, sem húzásra nem mozdult lap. Lehet, hogy a játékot másképp kell irányítani.
caption-errors-in-window = Hibakimenet
sliding-found-sizes-right = Helyes azokban a méretekben, amelyeket sikerült megtalálni benne: { $sizes }.
sliding-started-by-instructor = A program a tanár indítási lépéseivel indult.
sliding-started-without-arguments = A program argumentumok nélkül indult.
sliding-started-with-arguments = A program ezekkel az argumentumokkal indult: { $args }.
sliding-pictures-replaced = Az értékelő a saját képére cserélte ezt: { $names }.
sliding-folders-made = A program képeket ment ide: { $names }. Ez a mappa hiányzott, ezért az értékelő létrehozta.
sliding-steps-found = Ezek a lépések vezettek a táblához: { $steps }.
sliding-few-sizes-found = Kilencnél kevesebb méret: a program értékelése csak { $sizes } méretben történt meg, mert más méretet nem sikerült választani.
sliding-few-sizes-given = Kilencnél kevesebb méret: a program értékelése az indítási lépései szerint csak { $sizes } méretben történt meg.
sliding-arrows-only = Csak nyílbillentyűkkel működik: a lapok kattintásra nem mozdulnak.
sliding-letters-only = Csak a W, A, S és D billentyűkkel működik: a lapok kattintásra nem mozdulnak.
sliding-buttons-only = Csak az iránygombokkal működik: a lapok kattintásra nem mozdulnak.
sliding-drags-only = Csak húzással: a lapot az üres helyre kell húzni, a kattintás nem elég.
caption-attempt = { $number }. próbálkozás, ezekkel az argumentumokkal: { $args }
caption-attempt-replacing = { $number }. próbálkozás, a beadott kép helyett az értékelő képével és ezekkel az argumentumokkal: { $args }
caption-pictures-found = A beadott munkában lévő vagy említett képek
caption-launch-block = Indítási lépések kiindulásnak, egy --launch fájlhoz vagy az overrides.toml [student."ID".launch] részéhez
sliding-dry-run-board = Ez próbafuttatás { $asked } méretben, értékelés nélkül. A lépések egy { $size } méretű táblához vezetnek.
sliding-dry-run-no-board = Ez próbafuttatás { $asked } méretben, értékelés nélkül. A lépések nem vezetnek táblához.
sliding-dry-run-stopped = A program nem állt készen erre a lépésre: { $number }.
caption-before-steps = Az első lépés előtt
caption-after-step = { $number }. lépés után: { $step }
