using System;
using System.Collections.Generic;
using System.Drawing;
using System.Linq;
using System.Windows.Forms;

// Each tile is a PictureBox. The label that counts the moves also announces the win.
class TiliToli : Form
{
    readonly List<PictureBox> tiles = new List<PictureBox>();
    readonly Label status = new Label { Dock = DockStyle.Bottom, Text = "Moves: 0" };
    readonly Size step;
    Point gap;
    int moves;

    TiliToli(Bitmap picture, int rows, int cols)
    {
        var part = new Size(picture.Width / cols, picture.Height / rows);
        step = new Size(part.Width * 3 / 4, part.Height * 3 / 4);
        for (int i = 0; i < rows * cols - 1; i++)
        {
            var corner = new Point(i % cols * part.Width, i / cols * part.Height);
            var home = new Point(i % cols * step.Width, i / cols * step.Height);
            var tile = new PictureBox
            {
                Image = picture.Clone(new Rectangle(corner, part), picture.PixelFormat),
                SizeMode = PictureBoxSizeMode.StretchImage,
                BorderStyle = BorderStyle.FixedSingle,
                Size = step,
                Location = home,
                Tag = home,
            };
            tile.MouseDown += (sender, e) => Play(tile);
            tiles.Add(tile);
        }
        gap = new Point((cols - 1) * step.Width, (rows - 1) * step.Height);

        var random = new Random();
        for (int made = 0; made < 301;)
        {
            if (Slide(tiles[random.Next(tiles.Count)])) made++;
        }

        Text = "Tili-toli";
        ClientSize = new Size(cols * step.Width, rows * step.Height + status.Height);
        Controls.AddRange(tiles.ToArray());
        Controls.Add(status);
    }

    bool Slide(PictureBox tile)
    {
        int across = Math.Abs(tile.Left - gap.X) / step.Width;
        int down = Math.Abs(tile.Top - gap.Y) / step.Height;
        if (across + down != 1) return false;
        Point left = tile.Location;
        tile.Location = gap;
        gap = left;
        return true;
    }

    void Play(PictureBox tile)
    {
        if (!Slide(tile)) return;
        moves++;
        bool won = tiles.All(each => each.Location == (Point)each.Tag);
        status.Text = won ? "You won!" : "Moves: " + moves;
    }

    [STAThread]
    static void Main(string[] args)
    {
        Application.Run(new TiliToli(new Bitmap(args[0]), int.Parse(args[1]), int.Parse(args[2])));
    }
}
