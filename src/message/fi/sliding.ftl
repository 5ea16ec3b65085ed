caption-start = Alkuasetelma
caption-why = Perustelu
caption-board = Lauta
caption-before-move = Ennen siirtoa
caption-after-move = Siirron jälkeen
caption-printed = Tuloste
sliding-at-size = Koossa { $size }: { $finding }
sliding-after-winning-move = Palalla { $tile } tehdyn voittosiirron jälkeen: { $finding }
sliding-after-legal-move = Palalla { $tile } tehdyn sallitun siirron jälkeen: { $finding }
sliding-after-illegal-move = Palalla { $tile } yritetyn kielletyn siirron jälkeen: { $finding }
sliding-all-sizes-right = Oikein kaikissa yhdeksässä koossa.
sliding-given-sizes-right = Oikein käynnistysvaiheiden mukaisissa ko'oissa: { $sizes }.
sliding-starts-vary = Alkuasetelmat vaihtelevat.
sliding-starts-solvable =
    { $count ->
        [one] Ainoan nähdyn alkuasetelman voi ratkaista.
       *[other] Kaikki { $count } erilaista alkuasetelmaa voi ratkaista.
    }
sliding-flawed = Koossa { $size } { $flaw }.
sliding-wrong-tile-removed = Koossa { $size } poistettiin pala { $removed }, vaikka pitäisi poistaa oikean alakulman pala { $last }.
sliding-swapped-size = Rivit ja sarakkeet ovat vaihtaneet paikkaa: rivejä pyydettiin { $rows } ja sarakkeita { $cols }, mutta ohjelma teki { $size }-laudan.
sliding-wrong-size = Rivejä pyydettiin { $rows } ja sarakkeita { $cols }, mutta ohjelma teki { $size }-laudan.
sliding-unsolvable = Ohjelma teki { $size }-laudan, jota ei voi ratkaista.
sliding-same-start = Koossa { $size } kaikki { $launches } käynnistystä tuottivat saman laudan, vaikka kellonaika muuttui.
sliding-always-solved = Koossa { $size } lauta oli valmiiksi ratkaistu kaikilla { $launches } käynnistyskerralla.
sliding-mostly-solved = Koossa { $size } alkuasetelmista { $solved }/{ $draws } oli valmiiksi ratkaistuja.
sliding-won-without-board = Koossa { $size } ohjelma ilmoitti voitosta näyttämättä lautaa.
sliding-moves-right = Sallitut siirrot toimivat, eivätkä kielletyt tee mitään.
sliding-win-right = Voitosta ilmoitetaan voittosiirron kohdalla.
sliding-no-game = Yhtään peliä ei voitu pelata.
sliding-no-game-to-win = Ohjelma ei tehnyt yhtään lautaa, jonka olisi voinut pelata voittoon asti.
sliding-move-ignored =
    Palan { $tile } pitäisi liukua { $direction ->
        [up] ylös
        [down] alas
        [left] vasemmalle
       *[right] oikealle
    } aukkoon, mutta mikään ei liikkunut.
sliding-wrong-move =
    Palan { $tile } pitäisi liukua { $direction ->
        [up] ylös
        [down] alas
        [left] vasemmalle
       *[right] oikealle
    } aukkoon, mutta tapahtui jotakin muuta.
sliding-wrapping-move = Lauta muuttui, vaikka pala { $tile } pääsisi aukkoon vain reunan yli.
sliding-diagonal-move = Lauta muuttui, vaikka pala { $tile } koskettaa aukkoa vain kulmasta.
sliding-distant-move = Lauta muuttui, vaikka pala { $tile } ei ole aukon vieressä.
sliding-frozen = Ohjelma lakkasi ottamasta vastaan siirtoja, aivan kuin peli olisi voitettu, vaikka lautaa ei ole ratkaistu.
sliding-early-solved = Ohjelma tulosti sanan `Solved` ja päättyi, vaikka lautaa ei ole ratkaistu.
sliding-early-dialog = Ohjelma avasi ilmoitusikkunan, vaikka lautaa ei ole ratkaistu.
sliding-early-end = Ohjelma päättyi, vaikka lautaa ei ole ratkaistu.
sliding-early-picture = Ohjelma näytti valmiin kuvan, vaikka lautaa ei ole ratkaistu.
sliding-early-removal = Ohjelma poisti laudan näkyvistä, vaikka sitä ei ole ratkaistu.
sliding-early-announcement = Ohjelma ilmoitti voitosta, vaikka lautaa ei ole ratkaistu.
sliding-no-sign-of-win = Voitosta ei ilmoitettu mitenkään. Kaikki, mikä muuttui, oli muuttunut myös pelin aikana.
sliding-documents-found = Löytyi: { $names }.
sliding-no-document = Palautuksessa ei ole dokumenttia, tai se on tyhjä. Lisää README.txt, joka kuvaa ratkaisun ja kertoo, miten se käännetään.
sliding-asked-without-board = Ohjelma pyysi syötettä tulostamatta lautaa.
sliding-ended-without-board = Ohjelma päättyi tulostamatta lautaa.
sliding-how-to-print = Koko annetaan argumentteina ROWS COLS. Tulosta lauta rivi kerrallaan ja käytä aukolle merkkiä _ . tai 0.
sliding-asked-after-win = Ohjelma pyysi lisää syötettä, vaikka sen pitäisi tulostaa sana `Solved` ja päättyä.
sliding-ended-without-solved = Ohjelma päättyi tulostamatta sanaa `Solved`.
sliding-miscut = Palat eivät vastaa kuvaa, joka on leikattu tasaisesti näin moneen riviin ja sarakkeeseen.
sliding-ended-before-game = Ohjelma päättyi ennen kuin peli ehti alkaa.
sliding-never-shuffled = Kuva ei sekoitu millään kokeillulla näppäimellä tai painikkeella.
sliding-asks-before-window = Ohjelma pyytää syötettä ennen kuin se avaa ikkunan.
sliding-no-picture = Ikkunassa ei näy mitään kuvan osaa.
sliding-unclear-board = Näytöllä on kuvan osia, mutta lautaa ei voi tunnistaa.
sliding-restless-board = Lauta muuttuu koko ajan.
sliding-needs-steps = Jos ohjelma käynnistetään jollakin omalla tavallaan, opettaja voi määritellä sille käynnistysvaiheet.
sliding-board-vanished = Lauta katosi.
sliding-board-lost = Lautaa ei voi enää tunnistaa.
sliding-may-have-limit = Peli päättyi, vaikka lauta oli kaukana ratkaistusta. Siinä voi olla aika- tai siirtoraja, joten ihmisen on pelattava sitä.
sliding-restless-window = Ikkuna muuttuu koko ajan, joten ei voi tietää, ilmoittaako se voitosta.
sliding-error-at-win = Näkymä muuttui, mutta ohjelma tulosti myös virheen. Ihmisen on katsottava, ilmoittaako se voitosta.
sliding-cut-short = Koossa { $size } yhden reunan palat ulottuvat kuvan ulkopuolelle ja ovat osittain tyhjiä. Jaa kuvan leveys sarakkeiden määrällä ja korkeus rivien määrällä.
sliding-other-size = Tälle koolle löydetyt vaiheet johtivat erikokoiseen lautaan.
sliding-too-small = Ohjelma teki { $size }-laudan, joka on liian pieni arvioitavaksi.
sliding-other-build = Palautus näyttää olevan tehty muille käännöstyökaluille tai kielen toiselle versiolle, joten ihmisen pitää kokeilla sitä.
sliding-window-closed = Ohjelma sulki ikkunansa ja jäi käyntiin ilman sitä.
sliding-tiny-window = Ohjelman ikkuna on liian pieni näyttämään mitään. Sille on annettava koko.
sliding-error-without-window = Ohjelma tulosti virheilmoituksen ja jäi käyntiin ilman ikkunaa.
sliding-other-game = Löydetyssä laudassa ei ole aukkoa. Se voi olla jokin muu peli, ja liukupalapeli voi olla toisen painikkeen takana.
sliding-no-way-to-move = Palat eivät liikkuneet napsauttamalla, näppäimillä eivätkä vetämällä. Peliä ehkä pelataan jollakin muulla tavalla.
caption-errors-in-window = Virhetuloste
sliding-found-sizes-right = Oikein niissä ko'oissa, jotka ohjelmasta löytyivät: { $sizes }.
sliding-started-by-instructor = Ohjelma käynnistettiin opettajan määrittelemillä käynnistysvaiheilla.
sliding-started-without-arguments = Ohjelma käynnistettiin ilman argumentteja.
sliding-started-with-arguments = Ohjelma käynnistettiin argumenteilla { $args }.
sliding-pictures-replaced = Nämä korvattiin tarkistimen kuvalla: { $names }.
sliding-folders-made = Ohjelma tallentaa kuvia kansioon { $names }. Se puuttui, joten se luotiin.
sliding-steps-found = Lauta saatiin näkyviin näillä vaiheilla: { $steps }.
sliding-few-sizes-found = Alle yhdeksän kokoa: muun koon valitsemiseen ei löytynyt keinoa, joten arvioitiin vain { $sizes }.
sliding-few-sizes-given = Alle yhdeksän kokoa: käynnistysvaiheiden mukaisesti arvioitiin vain { $sizes }.
sliding-arrows-only = Vain nuolinäppäimet: palan napsauttaminen ei siirrä sitä.
sliding-letters-only = Vain näppäimet W, A, S ja D: palan napsauttaminen ei siirrä sitä.
sliding-buttons-only = Vain suuntapainikkeet: palan napsauttaminen ei siirrä sitä.
sliding-drags-only = Vain vetämällä: pala on vedettävä aukkoon, eikä napsautus riitä.
caption-attempt = Yritys { $number } argumenteilla { $args }
caption-attempt-replacing = Yritys { $number } argumenteilla { $args }, palautuksen oman kuvan tilalla tarkistimen kuva
caption-pictures-found = Palautuksessa olevat tai mainitut kuvat
caption-launch-block = Käynnistysvaiheiden pohja --launch-tiedostoon tai tiedoston overrides.toml osioon [student."ID".launch]
sliding-dry-run-board = Tämä on koeajo koossa { $asked }, eikä siinä arvioida mitään. Vaiheet johtavat { $size }-lautaan.
sliding-dry-run-no-board = Tämä on koeajo koossa { $asked }, eikä siinä arvioida mitään. Vaiheet eivät tuo lautaa näkyviin.
sliding-dry-run-stopped = Ohjelma ei ollut missään kohtaa valmis vaiheeseen { $number }.
caption-before-steps = Ennen ensimmäistä vaihetta
caption-after-step = Vaiheen { $number } jälkeen: { $step }
