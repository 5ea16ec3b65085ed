//! Entries that do not start as the statement says. Each is a sample solution with another beginning.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbImage;
use serde_json::Value;

use crate::common::{Project, assert_verdicts, repository, submission_from};
use crate::window::{check, evidence};

const TK_START: &str =
    "picture = Image.open(sys.argv[1])\nrows, cols = int(sys.argv[2]), int(sys.argv[3])\n";
pub const SWING_START: &str = "BufferedImage picture = ImageIO.read(new File(args[0]));
        int rows = Integer.parseInt(args[1]);
        int cols = Integer.parseInt(args[2]);";
pub const WINFORMS_START: &str =
    "Application.Run(new TiliToli(new Bitmap(args[0]), int.Parse(args[1]), int.Parse(args[2])));";

pub fn changed(sample: &str, file: &str, old: &str, new: &str) -> Project {
    let source = std::fs::read_to_string(repository(&format!(
        "cases/sliding-picture/solutions/{sample}/{file}"
    )))
    .unwrap();
    assert!(source.contains(old));
    let project = Project::new();
    project.write(&format!("entry/{file}"), source.replace(old, new));
    project
}

pub fn replace(project: &Project, file: &str, changes: &[(&str, &str)]) {
    for (old, new) in changes {
        let source = project.read(file);
        assert!(source.contains(old), "{old}");
        project.write(file, source.replace(old, new));
    }
}

pub fn tkinter(start: &str) -> Project {
    changed("right_tkinter", "i414.py", TK_START, start)
}

/// `moves` needs few launches, and shows that the board was reached at 3×4 if it can be.
pub fn moves(project: &Project) -> Value {
    submission_from(&mut check(project, "entry", "sizes = ['3x4']", &["moves"]))
}

pub fn png(picture: &RgbImage) -> Vec<u8> {
    let mut png = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

pub fn assert_noted(result: &Value, words: &str) {
    assert!(
        result["notes"].to_string().contains(words),
        "{}",
        result["notes"]
    );
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn its_own_picture_is_replaced_in_its_format_and_size_and_its_one_size_is_named() {
    let project = tkinter(
        "picture = Image.open('images/kep.png')\n\
         assert (picture.format, picture.size) == ('PNG', (330, 270))\n\
         assert open('fonts\\\\' + 'a.ttf').read() == 'font'\n\
         assert Image.open('images/background.png').getcolors() == [(330 * 270, (150,) * 3)]\n\
         assert Image.open('images/case_vide_bleue.png').getcolors() == [(330 * 270, (0,) * 3)]\n\
         picture.save(f'.tiles/small/{1}.png')\n\
         rows, cols = 3, 3\n",
    );
    let png = png(&RgbImage::new(330, 270));
    project
        .write("entry/images/kep.png", &png)
        .write("entry/images/background.png", &png)
        .write("entry/images/case_vide_bleue.png", &png)
        .write("entry/fonts/a.ttf", "font");
    let result = moves(&project);
    assert_verdicts(&result, &["passed"]);
    assert_noted(&result, "paths written for another computer");
    assert_noted(&result, "in the place of images/kep.png");
    assert_noted(&result, "saves pictures in .tiles/small, which");
    assert_noted(&result, "graded only at 3×3");
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn questions_are_answered_in_whatever_order_they_come() {
    let project = tkinter(
        "assert 100 <= int(input('Pixels, 100 to 500: ')) <= 500\n\
         cols = int(input('Oszlopok: '))\npicture = Image.open(input('A kép neve: '))\nrows = int(input('Sorok: '))\n",
    );
    let result = submission_from(&mut check(&project, "entry", "sizes = ['3x4']", &["board"]));
    assert_verdicts(&result, &["passed"]);
    assert!(
        result["cases"][0]["message"]
            .as_str()
            .unwrap()
            .ends_with("3×4.")
    );
    assert_noted(&result, "answer = ");
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn a_form_is_filled_in_past_its_quit_button_and_tks_file_dialog_is_answered() {
    let project = tkinter(
        "from tkinter import filedialog
form, chosen = tk.Tk(), []
tk.Button(form, text='Quit', command=sys.exit).pack()
side = tk.StringVar(value='9')
tk.Entry(form, textvariable=side, width=4).pack()
tk.Button(form, text='Start', command=lambda: chosen and form.destroy()).pack()
tk.Button(form, text='Browse', command=lambda: chosen.append(filedialog.askopenfilename(initialdir='/usr'))).pack()
form.mainloop()
picture = Image.open(chosen[-1])
assert picture.size == (640, 600)
rows = cols = int(side.get())
",
    );
    for name in ["cat", "dog"] {
        project.write(
            &format!("entry/samples/{name}.png"),
            png(&RgbImage::new(640, 600)),
        );
    }
    let result = moves(&project);
    assert_verdicts(&result, &["passed"]);
    assert_noted(&result, "graded only at 3×3, 4×4, 5×5");
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn a_file_dialog_is_answered_though_an_empty_root_opens_after_it() {
    let project = tkinter(
        "from tkinter import filedialog
first = tk.Tk()
picture, rows, cols = Image.open(filedialog.askopenfilename()), 3, 3
first.destroy()
",
    );
    assert_verdicts(&moves(&project), &["passed"]);
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn a_two_by_two_board_that_is_dealt_solved_is_passed_over() {
    let project = tkinter(
        "form, side = tk.Tk(), []
for n in (2, 3):
    tk.Button(form, text=f'{n} x {n}', command=lambda n=n: (side.append(n), form.destroy())).pack()
form.mainloop()
picture = Image.open('kep.jpg')
rows = cols = side[0]
",
    );
    let source = project.read("entry/i414.py");
    project.write(
        "entry/i414.py",
        source.replace("while order == goal", "while rows > 2 and order == goal"),
    );
    let result = moves(&project);
    assert_verdicts(&result, &["passed"]);
    assert_noted(&result, "graded only at 3×3,");
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn a_title_is_left_by_the_keys_that_the_source_names_and_its_calls_to_windows_do_no_harm() {
    let project = tkinter(
        "import ctypes, winsound
ctypes.windll.shcore.SetProcessDpiAwareness(1)
winsound.PlaySound('title.wav', winsound.SND_ASYNC | winsound.SND_LOOP)
form, side = tk.Tk(), []
form.iconbitmap('game.ico')
form.attributes('-toolwindow', True)
tk.Label(form, text='Easy, hard or long?', bg='SystemButtonFace').pack()
for key, n in (('<e>', 3), ('<h>', 4), ('<l>', 5)):
    form.bind(key, lambda event, n=n: (side.append(n), form.destroy()))
form.mainloop()
picture = Image.open('kep.jpg').resize((300, 300), Image.ANTIALIAS)
rows = cols = side[0]
",
    );
    let result = moves(&project);
    assert_verdicts(&result, &["passed"]);
    assert_noted(&result, "graded only at 3×3, 4×4, 5×5");
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn a_goal_that_is_shown_for_five_seconds_is_not_taken_for_the_start() {
    let start = "dealt, order[:] = order[:], goal\ndraw()\n\
                 root.after(5000, lambda: (order.__setitem__(slice(None), dealt), draw()))\ntick()";
    let project = changed("right_tkinter", "i414.py", "draw()\ntick()", start);
    assert_verdicts(&moves(&project), &["passed"]);
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn sizes_are_found_in_a_list() {
    let project = tkinter(
        "form = tk.Tk()
size = tk.StringVar(value='3 x 3')
tk.Button(form, text='Start', command=form.destroy).pack()
tk.OptionMenu(form, size, '3 x 3', '3 x 4').pack()
form.mainloop()
picture = Image.open('kep.jpg')
rows, cols = map(int, size.get().split('x'))
",
    );
    let result = moves(&project);
    assert_verdicts(&result, &["passed"]);
    assert_noted(&result, "graded only at 3×3, 3×4,");
}

#[test]
#[ignore = "needs Xvfb and a JDK; tests/run installs them"]
fn swings_file_dialog_and_its_question_are_answered() {
    let start = "TiliToli.class.getResourceAsStream(\"/fonts/a.ttf\").read();
        javax.swing.JFileChooser chooser = new javax.swing.JFileChooser();
        chooser.showOpenDialog(null);
        BufferedImage picture = ImageIO.read(chooser.getSelectedFile());
        int rows = Integer.parseInt(JOptionPane.showInputDialog(\"Rows?\"));
        int cols = Integer.parseInt(JOptionPane.showInputDialog(\"Columns?\"));";
    let project = changed("right_swing", "TiliToli.java", SWING_START, start);
    // Its package is not its folder's name to the letter, and a console version has the same name.
    let source = project.read("entry/TiliToli.java");
    std::fs::remove_file(project.path("entry/TiliToli.java")).unwrap();
    project
        .write("entry/src/GUI/TiliToli.java", format!("package gui; {source} class A extends model.Rules {{}}"))
        .write("entry/src/model/Rules.java", "package model; public class Rules implements Laws {}")
        .write("entry/src/model/Laws.java", "package model; interface Laws {}")
        .write("entry/src/model/TiliToli.java", "package model; public class TiliToli { public static void main(String[] a) { Math.random(); } }")
        .write("entry/src/resources/fonts/a.ttf", "font");
    let result = moves(&project);
    assert_verdicts(&result, &["passed"]);
    assert!(!result["notes"].to_string().contains("Fewer than nine"));
}

#[test]
#[ignore = "needs Xvfb and Mono; tests/run installs them"]
fn the_file_dialog_of_windows_forms_is_answered() {
    let new = "var dialog = new OpenFileDialog { FileName = \"openFileDialog1\" };
        dialog.Title = \"Válassz képet\";
        new Form().Show();
        dialog.ShowDialog();
        Application.OpenForms[0].Close();
        Application.Run(new TiliToli(new Bitmap(dialog.FileName), 3, 3));";
    assert_verdicts(
        &moves(&changed(
            "right_winforms",
            "TiliToli.cs",
            WINFORMS_START,
            new,
        )),
        &["passed"],
    );
}

#[test]
#[ignore = "needs Xvfb and Mono; tests/run installs them"]
fn a_form_from_a_new_template_takes_both_numbers_and_finds_its_picture_beside_its_build() {
    let new = r#"ApplicationConfiguration.Initialize();
        Form form = new();
        TextBox? rows = new TextBox { Left = 10 }, cols = new TextBox { Left = 130 };
        Button start = new() { Text = "Start", Top = 40, DialogResult = DialogResult.OK };
        form.Controls.AddRange(new Control[] { start, rows!, cols });
        form.AutoScaleDimensions = new SizeF(6F, 13F);
        form.AutoScaleMode = AutoScaleMode.Font;
        form.ShowDialog();
        if (cols.Left != 130) return;
        var picture = new Bitmap(Application.StartupPath + @"\Kep.png");
        Application.Run(new TiliToli(picture, int.Parse(rows.Text), int.Parse(cols.Text)));"#;
    let project = changed("right_winforms", "TiliToli.cs", WINFORMS_START, new);
    let source = project.read("entry/TiliToli.cs");
    let (_, code) = source.split_once("\n\n").unwrap();
    project
        .write(
            "entry/TiliToli.cs",
            format!("using Microsoft.VisualBasic.Devices;\nnamespace Game;\n{code}"),
        )
        .write(
            "entry/bin/Debug/net8.0-windows/kep.png",
            png(&RgbImage::new(400, 400)),
        );
    let result = moves(&project);
    assert_verdicts(&result, &["passed"]);
    assert!(!result["notes"].to_string().contains("Fewer than nine"));
}

#[test]
#[ignore = "needs Xvfb and Mono; tests/run installs them"]
fn a_picture_that_the_designer_embedded_is_replaced_and_other_resources_are_found() {
    let new = r#"var form = new System.ComponentModel.ComponentResourceManager(typeof(TiliToli));
        var own = typeof(TiliToli).Assembly;
        var shared = new System.Resources.ResourceManager("Game.Properties.Resources", own);
        int rows = own.GetManifestResourceStream("Game.Data.rows.txt").ReadByte() - '0';
        int cols = int.Parse(shared.GetString("cols"));
        Application.Run(new TiliToli((Bitmap)form.GetObject("box.Image"), rows, cols));"#;
    let project = changed("right_winforms", "TiliToli.cs", WINFORMS_START, new);
    let resx = |data: &str| {
        let headers = [
            ("resmimetype", "text/microsoft-resx"),
            ("version", "2.0"),
            (
                "reader",
                "System.Resources.ResXResourceReader, System.Windows.Forms",
            ),
            (
                "writer",
                "System.Resources.ResXResourceWriter, System.Windows.Forms",
            ),
        ]
        .map(|(name, value)| {
            format!("<resheader name=\"{name}\"><value>{value}</value></resheader>")
        });
        format!(
            "\u{feff}<root>\r\n{}\r\n{data}\r\n</root>",
            headers.concat()
        )
    };
    let embedded = format!(
        "<data name=\"box.Image\" type=\"System.Drawing.Bitmap, System.Drawing\" \
         mimetype=\"application/x-microsoft.net.object.bytearray.base64\">\r\n<value>\r\n{}\r\n</value></data>",
        BASE64_STANDARD.encode(png(&RgbImage::new(400, 300)))
    );
    let linked = r#"<data name="cols" type="System.Resources.ResXFileRef, System.Windows.Forms">
        <value>..\data\COLS.txt;System.String, mscorlib;utf-8</value></data>"#;
    let items = r#"<Project><RootNamespace>Game</RootNamespace><EmbeddedResource Include="Data\rows.txt"/></Project>"#;
    project
        .write(
            "entry/TiliToli.resx",
            resx(&embedded) + &" ".repeat(2 << 20),
        )
        .write("entry/Properties/Resources.resx", resx(linked))
        .write("entry/Data/rows.txt", "3")
        .write("entry/Data/cols.txt", "4")
        .write("entry/Tili.csproj", items);
    let result = moves(&project);
    assert_verdicts(&result, &["passed"]);
    assert_noted(&result, "in the place of TiliToli.resx.box.Image.png");
    assert_noted(&result, "graded only at 3×4");
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn ready_cut_tiles_are_replaced_and_an_error_at_the_win_is_held() {
    let project = tkinter(
        "rows, cols = 3, 4
picture = Image.new('RGB', (400, 300))
for n in range(12):
    picture.paste(Image.open(f'parts/p{n + 1}.gif'), (n // 3 * 100, n % 3 * 100))
tk.Tk.title = lambda self, text='': text == 'Solved!' and (tk.Toplevel(), undefined)
",
    );
    for n in 0..12 {
        let tile = RgbImage::from_fn(100, 100, |x, y| {
            let (x, y) = (n / 3 * 100 + x, n % 3 * 100 + y);
            image::Rgb([x / 2, y / 2, x * y / 500].map(|level| level as u8))
        });
        // A second picture's tiles have the same kind of name.
        for first in [1, 21] {
            let path = format!("entry/parts/p{}.gif", first + n);
            tile.save(project.write(&path, "").path(&path)).unwrap();
        }
    }
    let whole = project.path("entry/parts/p13.gif");
    RgbImage::new(400, 300).save(whole).unwrap();
    let result = submission_from(&mut check(&project, "entry", "", &["moves", "win"]));
    assert_verdicts(&result, &["passed", "needs_review"]);
    assert_noted(&result, "in the place of parts/p*.gif");
    assert!(result["cases"][1].to_string().contains("NameError"));
}

#[test]
#[ignore = "needs Xvfb and a JDK; tests/run installs them"]
fn a_frame_without_a_size_needs_review_though_its_picture_lies_a_folder_up() {
    let project = Project::new();
    project
        .write("entry/cat.PNG", png(&RgbImage::new(300, 300)))
        .write(
            "entry/src/A.java",
            "class A { public static void main(String[] words) {
            new java.io.File(\"cat.png\");
            new javax.swing.JFrame().setVisible(true);
        } }",
        );
    let result = moves(&project);
    assert_verdicts(&result, &["needs_review"]);
    assert!(
        result["cases"][0]
            .to_string()
            .contains("too small to show anything")
    );
}

#[test]
#[ignore = "needs Xvfb and a JDK; tests/run installs them"]
fn an_error_dialog_and_then_no_window_needs_review_with_what_was_tried() {
    let project = Project::new();
    project.write(
        "entry/A.java",
        "class A { public static void main(String[] words) throws Exception {
            java.awt.EventQueue.invokeLater(() -> {
                javax.swing.JOptionPane.showMessageDialog(null, \"Could not load the picture\");
                throw new NullPointerException();
            });
            Thread.sleep(120000);
        } }",
    );
    let result = moves(&project);
    assert_verdicts(&result, &["needs_review"]);
    let case = &result["cases"][0];
    assert!(
        evidence(case, "screenshot")["label"]
            .as_str()
            .unwrap()
            .starts_with("Attempt 1")
    );

    let block = case["evidence"].as_array().unwrap().last().unwrap()["text"]
        .as_str()
        .unwrap();
    let dry_run = submission_from(check(&project, "entry", block, &["moves"]).arg("--dry-run"));
    assert!(
        dry_run["cases"][0]["message"]
            .as_str()
            .unwrap()
            .contains("The steps lead to no board.")
    );
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn a_dry_run_shows_the_screen_after_each_step_and_grades_nothing() {
    let path = repository("cases/sliding-picture/solutions/right_tkinter_own_start");
    let launch = "picture = 'kep.jpg'\nsteps = [{ answer = '{rows}' }, { type = '{cols}' }, { click = [100, 58] }]";
    let result = submission_from(check(&Project::new(), path, launch, &["board"]).arg("--dry-run"));
    assert_verdicts(&result, &["needs_review"]);
    let case = &result["cases"][0];
    let screens = case["evidence"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|one| one["kind"] == "screenshot");
    assert_eq!(screens.count(), 3);
    assert!(
        case["message"]
            .as_str()
            .unwrap()
            .contains("lead to a 3×3 board")
    );
}

#[test]
#[ignore = "needs Xvfb and tkinter; tests/run installs them"]
fn tiles_that_reach_past_the_picture_cost_the_board_and_nothing_else() {
    let project = changed(
        "right_tkinter",
        "i414.py",
        "removed = rows",
        "height = width\nremoved = rows",
    );
    let result = submission_from(&mut check(
        &project,
        "entry",
        "sizes = ['3x3']",
        &["board", "moves"],
    ));
    assert_verdicts(&result, &["wrong_output", "passed"]);
    assert_eq!(result["cases"][0]["reason"], "tiles-past-the-edge");
}
