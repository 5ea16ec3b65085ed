package tentti;

import java.awt.Component;
import java.awt.Container;
import java.awt.EventQueue;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Window;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.swing.*;
import javax.swing.text.JTextComponent;

/** Tells the grader where a program's widgets are. Java loads it as it would a screen reader. */
public final class Widgets {
    private static final int MOST_ITEMS = 40;
    private final StringBuilder report = new StringBuilder();

    public Widgets() {
        Thread watcher = new Thread(this::watch);
        watcher.setDaemon(true);
        watcher.start();
    }

    private void watch() {
        FileOutputStream errors = new FileOutputStream(FileDescriptor.err);
        for (String told = ""; ; ) {
            try {
                Thread.sleep(60);
                // Events would keep a program alive that has closed its windows.
                if (Arrays.stream(Window.getWindows()).noneMatch(Window::isShowing)) continue;
                EventQueue.invokeAndWait(this::describeAll);
                if (told.contentEquals(report)) continue;
                told = report.toString();
                errors.write(("\033]tentti;widgets;" + told + "\007").getBytes(StandardCharsets.UTF_8));
            } catch (Exception changedMeanwhile) {
                // The next look may go better.
            }
        }
    }

    private void describeAll() {
        report.setLength(0);
        for (Window window : Window.getWindows()) {
            if (!window.isShowing()) continue;
            add("window", window, null, List.of());
            List<Component> menus = new ArrayList<>();
            findOpenMenus(window, menus);
            // An open menu hides what is under it, and takes the next click.
            for (Component part : menus.isEmpty() ? List.of(window) : menus) describe(part);
        }
    }

    private static void findOpenMenus(Component part, List<Component> menus) {
        if (!part.isShowing()) return;
        if (part instanceof JPopupMenu) menus.add(part);
        else if (part instanceof Container)
            for (Component child : ((Container) part).getComponents()) findOpenMenus(child, menus);
    }

    private void describe(Component part) {
        if (!part.isShowing()) return;
        List<Object> words = new ArrayList<>();
        String kind = null;
        if (part instanceof JFileChooser) {
            kind = "files";
        } else if (part instanceof JMenu) {
            kind = "menu";
            addItems((JMenu) part, words);
        } else if (part instanceof JComboBox) {
            JComboBox<?> list = (JComboBox<?>) part;
            kind = "menu";
            for (int at = 0; at < Math.min(list.getItemCount(), MOST_ITEMS); at++) words.add(list.getItemAt(at));
        } else if (part instanceof JList) {
            JList<?> list = (JList<?>) part;
            for (int at = 0; at < Math.min(list.getModel().getSize(), MOST_ITEMS); at++)
                add("option", part, list.getCellBounds(at, at), List.of("" + list.getModel().getElementAt(at)));
        } else if (part instanceof AbstractButton) {
            AbstractButton button = (AbstractButton) part;
            kind = button.getModel() instanceof JToggleButton.ToggleButtonModel ? "option" : "button";
            words.addAll(Arrays.asList(button.getText(), button.getToolTipText(), button.getActionCommand()));
            words.add(fileOf(button.getIcon()));
        } else if (part instanceof JSpinner) {
            kind = "field";
            words.add(((JSpinner) part).getValue());
        } else if (part instanceof JTextComponent) {
            kind = ((JTextComponent) part).isEditable() ? "field" : "text";
            words.add(((JTextComponent) part).getText());
        } else if (part instanceof JLabel) {
            JLabel label = (JLabel) part;
            words.addAll(Arrays.asList(label.getText(), label.getToolTipText(), fileOf(label.getIcon())));
            // A tool tip listens to the mouse too.
            int listeners = label.getMouseListeners().length - (label.getToolTipText() == null ? 0 : 1);
            kind = listeners > 0 ? "button" : label.getIcon() == null ? "text" : null;
        } else if (part instanceof java.awt.Button) {
            kind = "button";
            words.add(((java.awt.Button) part).getLabel());
        }
        if (kind != null) add(part.isEnabled() ? kind : "text", part, null, words);
        boolean isWhole = kind != null && !(part instanceof JLabel);
        if (!isWhole && part instanceof Container)
            for (Component child : ((Container) part).getComponents()) describe(child);
    }

    private static void addItems(JMenu menu, List<Object> words) {
        words.add(menu.getText());
        for (Component item : menu.getMenuComponents()) {
            if (item instanceof JMenu) addItems((JMenu) item, words);
            else if (item instanceof AbstractButton) words.add(((AbstractButton) item).getText());
        }
    }

    private static String fileOf(Icon icon) {
        String path = icon instanceof ImageIcon ? ((ImageIcon) icon).getDescription() : null;
        return path == null ? null : path.replaceAll(".*[/\\\\]|\\.\\w+$", "");
    }

    private void add(String kind, Component part, Rectangle within, List<Object> words) {
        Rectangle area = within == null ? new Rectangle(part.getSize()) : within;
        if (part instanceof JComponent) area = area.intersection(((JComponent) part).getVisibleRect());
        Point corner = part.getLocationOnScreen();
        report.append(kind).append(' ').append(corner.x + area.x).append(' ').append(corner.y + area.y);
        report.append(' ').append(area.width).append(' ').append(area.height);
        for (Object word : words) {
            String text = word == null ? "" : word.toString();
            text = text.substring(0, Math.min(text.length(), 200));
            report.append('\037').append(text.replaceAll("<[a-z/][^>]*>|\\p{Cntrl}", " "));
        }
        report.append('\036');
    }
}
