//! Entries whose way in is found only by reading their controls. Each is a sample solution with a change.

use image::RgbImage;
use serde_json::Value;

use crate::common::{assert_verdicts, submission_from};
use crate::own_start::{
    SWING_START, WINFORMS_START, assert_noted, changed, moves, png, replace, tkinter,
};
use crate::window::{PYTHON, check};

fn steps(result: &Value) -> usize {
    let notes = result["notes"].to_string();
    notes.matches("{ click").count() + notes.matches("{ press").count()
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn a_fixed_opening_is_shuffled_from_a_menu_and_played_by_its_buttons() {
    let project = tkinter(
        "import os\nos.chdir('C:/Users/ada/Desktop')\npicture, rows, cols = Image.open('kep.jpg'), 3, 3\n",
    );
    let controls = "def push(down, right):
    row, col = divmod(order.index(removed), cols)
    event = tk.Event()
    event.x, event.y = (col + right) * (width + SPACE), (row + down) * (height + SPACE)
    min(event.x, event.y) < 0 or click(event)
def deal():
    order[:] = dealt
    draw()
dealt, order[:] = order[:], [1, 4, 2, 0, 8, 5, 3, 6, 7]
for text, way in dict(Up=(-1, 0), Down=(1, 0), Left=(0, -1), Right=(0, 1)).items():
    tk.Button(root, text=text, command=lambda way=way: push(*way)).pack(side='left')
bar = tk.Menu(root)
menu = tk.Menu(bar)
bar.add_command(label='Help', command=root.withdraw)
bar.add_cascade(label='Peli', menu=menu)
menu.add_command(label='Ratkaise', command=root.withdraw)
menu.add_command(label='Sekoita', command=deal)
root['menu'] = bar";
    replace(
        &project,
        "entry/i414.py",
        &[(r#"canvas.bind("<Button-1>", click)"#, controls)],
    );
    let result = submission_from(&mut check(
        &project,
        "entry",
        "",
        &["shuffled", "solvable", "moves"],
    ));
    assert_verdicts(&result, &["passed"; 3]);
    assert_eq!(steps(&result), 2);
    assert_noted(&result, r#"] } (\"Sekoita\")"#);
    assert_noted(&result, "Buttons for the four directions only");
}

#[test]
#[ignore = "needs Xvfb and pygame; tests/run installs them"]
fn pygames_words_are_read_and_its_letters_may_move_the_gap_across_but_the_tile_down() {
    let menu = "pygame.font.init()
screen = pygame.display.set_mode((SIZE, SIZE))
for row, word in enumerate(['Credits', 'Rules', 'Scores', 'About', 'Play']):
    screen.blit(pygame.font.SysFont(None, 30).render(word, True, 'white'), (200, 100 * row + 20))
pygame.display.flip()
while (event := pygame.event.wait()).type != pygame.MOUSEBUTTONUP:
    pygame.display.flip()
assert event.pos[1] > 400
Game('kep.png', 3, 3).run()";
    let start = "Game(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])).run()";
    let project = changed("right_pygame_keys", "i414.py", start, menu);
    let keys = [
        ("K_UP", "K_s"),
        ("K_DOWN", "K_w"),
        ("K_LEFT", "K_a"),
        ("K_RIGHT", "K_d"),
    ];
    replace(&project, "entry/i414.py", &keys);
    // The picture that it loads is smaller than one that it does not.
    project
        .write(
            "entry/kep.png",
            png(&RgbImage::from_fn(160, 120, |x, y| {
                [x as u8, y as u8, 0].into()
            })),
        )
        .write("entry/shot.png", png(&RgbImage::new(640, 640)));
    let result = moves(&project);
    assert_verdicts(&result, &["passed"]);
    assert_eq!(steps(&result), 1);
    assert_noted(&result, "W, A, S and D only");
}

#[test]
#[ignore = "needs Xvfb and a JDK; tests/run installs them"]
fn swing_is_logged_into_with_its_sound_and_its_resources_beside_its_sources() {
    let start = r#"try {
            javax.sound.sampled.AudioSystem.getClip().start();
        } catch (javax.sound.sampled.LineUnavailableException e) {
            return;
        }
        javax.swing.JTextField[] fields = {new javax.swing.JTextField(9), new javax.swing.JPasswordField(9), new javax.swing.JTextField(5)};
        String code = "x" + new Random().nextInt(9999);
        JPanel last = new JPanel();
        last.add(fields[2]);
        last.add(new JLabel(code));
        JOptionPane.showMessageDialog(null, new Object[] {fields[0], fields[1], last});
        String typed = fields[0].getText() + fields[1].getText() + fields[2].getText();
        if (!typed.equals(new User("ada", "s3cret").both + code)) return;
        BufferedImage picture = ImageIO.read(TiliToli.class.getResource(2 + ".png"));
        int rows = 3, cols = 3;"#;
    let project = changed("right_swing", "TiliToli.java", SWING_START, start);
    let source = project.read("entry/TiliToli.java");
    std::fs::remove_file(project.path("entry/TiliToli.java")).unwrap();
    project
        .write("entry/src/TiliToli.java", source)
        .write(
            "entry/src/user.java",
            "public class User { String both; User(String a, String b) { both = a + b; } }",
        )
        .write("entry/resources/2.png", png(&RgbImage::new(300, 300)));
    let result = moves(&project);
    assert_verdicts(&result, &["passed"]);
    assert_noted(&result, "s3cret");
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn a_launch_step_types_the_code_that_a_login_shows() {
    let project = tkinter(
        "form, code = tk.Tk(), f'x{random.randrange(9999)}'
field = tk.Entry(form)
field.pack(side='left')
tk.Label(form, text=code).pack(side='left')
field.bind('<Return>', lambda event: field.get() == code and form.destroy())
form.mainloop()
picture, rows, cols = Image.open(sys.argv[1]), 3, 3
",
    );
    let launch = "sizes = ['3x3']
steps = [{ click = [9, 9] }, { type = '{code}' }, { press = 'Return' }]";
    let result = submission_from(&mut check(&project, "entry", launch, &["board"]));
    assert_verdicts(&result, &["passed"]);
}

#[test]
#[ignore = "needs Xvfb and a JDK; tests/run installs them"]
fn sizes_are_found_in_a_menu_over_a_board_that_is_there_from_the_start() {
    let start = r#"BufferedImage picture = ImageIO.read(new File("kep.png"));
        TiliToli game = new TiliToli(picture, 3, 3);
        javax.swing.JMenu menu = new javax.swing.JMenu("Stufe");
        for (int cols : new int[] {3, 4}) {
            menu.add(new javax.swing.JRadioButtonMenuItem(cols == 3 ? "Leicht" : "Schwer")).addActionListener(event -> {
                new TiliToli(picture, 3, cols).setVisible(true);
                game.dispose();
            });
        }
        game.setJMenuBar(new javax.swing.JMenuBar());
        game.getJMenuBar().add(menu);
        game.pack();
        game.setVisible(true);
        if (game != null) return;
        int rows = 0, cols = 0;"#;
    let project = changed("right_swing", "TiliToli.java", SWING_START, start);
    assert_noted(&moves(&project), "graded only at 3×3, 3×4,");
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn levels_of_any_name_are_found_in_the_menu_that_starts_the_game() {
    let project = tkinter(
        "form = tk.Tk()
form.geometry('300x200')
bar, side = tk.Menu(form), tk.IntVar(value=3)
menu, levels = tk.Menu(bar), tk.Menu(bar)
bar.add_cascade(label='Game', menu=menu)
menu.add_command(label='Start', command=form.destroy)
menu.add_cascade(label='Level', menu=levels)
levels.add_radiobutton(label='Easy', variable=side, value=3)
levels.add_radiobutton(label='Fiendish', variable=side, value=4)
form['menu'] = bar
form.mainloop()
picture, rows, cols = Image.open('kep.jpg'), 3, side.get()
",
    );
    let result = submission_from(&mut check(&project, "entry", "", &["board"]));
    assert_noted(&result, "graded only at 3×3, 3×4,");
}

#[test]
#[ignore = "needs Xvfb and Mono; tests/run installs them"]
fn a_form_from_a_dense_screen_is_shrunk_as_on_windows_and_its_sizes_are_read_from_its_list() {
    let new = r#"var form = new Form();
        form.SuspendLayout();
        form.AutoScaleDimensions = new System.Drawing.SizeF(8F, 16F);
        form.AutoScaleMode = AutoScaleMode.Font;
        var sizes = new ComboBox { Left = 120, Top = 16, DropDownStyle = ComboBoxStyle.DropDownList };
        sizes.Items.AddRange(new object[] { "3 x 3", "3 x 4", "9 x 9" });
        sizes.SelectedIndex = 0;
        var box = new System.Windows.Forms.PictureBox();
        box.Visible = false;
        box.ImageLocation = "kep.png";
        box.ImageLocation = "kep.png";
        var start = new Button { Text = "OK", Top = 160, DialogResult = DialogResult.OK };
        form.Controls.AddRange(new Control[] { new Button { Text = "Exit", DialogResult = DialogResult.No }, sizes, start });
        form.ResumeLayout(false);
        if (form.ShowDialog() != DialogResult.OK || start.Top != 130 || sizes.Left != 90 || box.Image is null) return;
        Application.Run(new TiliToli(new Bitmap(box.Image), 3, sizes.Text[4] - '0'));"#;
    let project = changed("right_winforms", "TiliToli.cs", WINFORMS_START, new);
    project.write("entry/kep.png", png(&RgbImage::new(400, 400)));
    let result = moves(&project);
    assert_verdicts(&result, &["passed"]);
    assert_noted(&result, "graded only at 3×3, 3×4,");
}

#[test]
#[ignore = "needs Xvfb and Mono; tests/run installs them"]
fn a_form_gets_the_keys_once_its_start_button_is_removed() {
    let new = r#"var game = new TiliToli(new Bitmap("kep.png"), 3, 3) { KeyPreview = true };
        var cover = new Panel { Dock = DockStyle.Fill };
        var start = new Button { Text = "Start" };
        start.Click += delegate { cover.Controls.Clear(); cover.SendToBack(); };
        cover.Controls.Add(start);
        game.Controls.Add(cover);
        cover.BringToFront();
        game.KeyDown += (sender, key) => {
            var way = new[] { new Size(1, 0), new Size(0, 1), new Size(-1, 0), new Size(0, -1) }[key.KeyCode - Keys.Left];
            var place = game.gap + new Size(way.Width * game.step.Width, way.Height * game.step.Height);
            game.tiles.FindAll(tile => tile.Location == place).ForEach(game.Play);
        };
        Application.Run(game);"#;
    let project = changed("right_winforms", "TiliToli.cs", WINFORMS_START, new);
    let no_clicks = ("tile.MouseDown += (sender, e) => Play(tile);", "");
    replace(&project, "entry/TiliToli.cs", &[no_clicks]);
    let result = moves(&project);
    assert_verdicts(&result, &["passed"]);
    assert_noted(&result, "Arrow keys only");
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn a_crash_needs_review_if_the_entry_loads_pictures_that_were_not_found() {
    let project = tkinter("picture = {}[str(1) + '.png']\n");
    assert_verdicts(&moves(&project), &["needs_review"]);

    let mut plain = project.tentti(&["check", "sliding-picture", "entry", "--case", "moves"]);
    let shown =
        String::from_utf8(plain.env("TENTTI_PYTHON", PYTHON).output().unwrap().stdout).unwrap();
    assert!(shown.contains("\n    steps = [\n    ]\n"), "{shown}");
}

/// The button `first` leads to a 4×4 board with no gap, and another to `second`.
fn beside_a_jigsaw(first: &str, second: &str) -> Value {
    let project = tkinter(&format!(
        "menu, game = tk.Tk(), []
tk.Radiobutton(menu, text='Easy').pack()
for name in ['{first}', 'Beta']:
    tk.Button(menu, text=name, command=lambda name=name: (game.append(name), menu.destroy())).pack()
menu.mainloop()
is_jigsaw = game != ['Beta']
is_jigsaw or {second}
picture, rows, cols = Image.open('kep.jpg'), 3 + is_jigsaw, 3 + is_jigsaw
"
    ));
    let gapless = ("tile != removed:", "tile != removed or is_jigsaw:");
    replace(&project, "entry/i414.py", &[gapless]);
    submission_from(&mut check(&project, "entry", "", &["board"]))
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn a_jigsaw_in_the_same_program_is_neither_the_game_nor_one_of_its_sizes() {
    let result = beside_a_jigsaw("Start", "print()");
    assert_verdicts(&result, &["passed"]);
    assert_noted(&result, "graded only at 3×3, as");
    assert_verdicts(&beside_a_jigsaw("Alfa", "sys.exit()"), &["needs_review"]);
}
