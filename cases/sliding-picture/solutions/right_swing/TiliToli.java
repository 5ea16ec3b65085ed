import java.awt.BorderLayout;
import java.awt.GridLayout;
import java.awt.Image;
import java.awt.Insets;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.util.Random;
import javax.imageio.ImageIO;
import javax.swing.ImageIcon;
import javax.swing.JButton;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.SwingUtilities;

/** A grid of buttons with a preview beside it. A dialog announces the win. */
public class TiliToli extends JFrame {
    private final int cols;
    private final int[] tiles;
    private final ImageIcon[] icons;
    private final JButton[] buttons;
    private int gap;

    TiliToli(BufferedImage picture, int rows, int cols) {
        super("Tili-toli");
        this.cols = cols;
        tiles = new int[rows * cols];
        icons = new ImageIcon[tiles.length];
        buttons = new JButton[tiles.length];
        gap = tiles.length - 1;

        JPanel board = new JPanel(new GridLayout(rows, cols, 1, 1));
        int width = picture.getWidth() / cols;
        int height = picture.getHeight() / rows;
        for (int i = 0; i < tiles.length; i++) {
            int place = i;
            Image part = picture.getSubimage(i % cols * width, i / cols * height, width, height);
            tiles[i] = i;
            icons[i] = i == gap ? null : scaled(part, 90, 60);
            buttons[i] = new JButton();
            buttons[i].setMargin(new Insets(0, 0, 0, 0));
            buttons[i].addActionListener(event -> play(place));
            board.add(buttons[i]);
        }
        Random random = new Random();
        for (int made = 0; made < 501; ) {
            made += slide(random.nextInt(tiles.length)) ? 1 : 0;
        }
        showTiles();

        add(board, BorderLayout.CENTER);
        add(new JLabel(scaled(picture, 160, 140)), BorderLayout.EAST);
        setDefaultCloseOperation(EXIT_ON_CLOSE);
        pack();
        setLocationRelativeTo(null);
    }

    private static ImageIcon scaled(Image image, int width, int height) {
        BufferedImage copy = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        copy.getGraphics().drawImage(image, 0, 0, width, height, null);
        return new ImageIcon(copy);
    }

    private boolean slide(int place) {
        if (Math.abs(place / cols - gap / cols) + Math.abs(place % cols - gap % cols) != 1) {
            return false;
        }
        tiles[gap] = tiles[place];
        tiles[place] = tiles.length - 1;
        gap = place;
        return true;
    }

    private void showTiles() {
        for (int i = 0; i < tiles.length; i++) {
            buttons[i].setIcon(icons[tiles[i]]);
        }
    }

    private void play(int place) {
        if (!slide(place)) {
            return;
        }
        showTiles();
        for (int i = 0; i < tiles.length; i++) {
            if (tiles[i] != i) {
                return;
            }
        }
        JOptionPane.showMessageDialog(this, "You solved it!");
    }

    public static void main(String[] args) throws IOException {
        BufferedImage picture = ImageIO.read(new File(args[0]));
        int rows = Integer.parseInt(args[1]);
        int cols = Integer.parseInt(args[2]);
        SwingUtilities.invokeLater(() -> new TiliToli(picture, rows, cols).setVisible(true));
    }
}
