using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Drawing;
using System.Linq;
using System.Reflection;
using System.Text;
using System.Windows.Forms;

// Tells the grader where a program's widgets are. Mono runs this before the program's own Main.
static class Widgets
{
    const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
    const int MostItems = 40;
    static readonly string[] Clicks = { "ClickEvent", "MouseClickEvent", "MouseDownEvent", "MouseUpEvent" };
    static readonly StringBuilder report = new StringBuilder();
    static readonly List<Action> popups = new List<Action>();
    static string told = "";

    static void Main(string[] args)
    {
        var errors = Console.OpenStandardError();
        Application.Idle += delegate
        {
            try
            {
                KeepKeyboard();
                DescribeAll();
                if (told == report.ToString()) return;
                told = report.ToString();
                var bytes = Encoding.UTF8.GetBytes("\u001b]tentti;widgets;" + told + "\a");
                errors.Write(bytes, 0, bytes.Length);
            }
            catch (Exception)
            {
                // The next look may go better.
            }
        };
    }

    // Mono leaves the keyboard with a button that has been disabled, hidden or removed, where Windows gives it to the form.
    static void KeepKeyboard()
    {
        var form = Application.OpenForms.Cast<Form>().LastOrDefault(open => open.CanFocus);
        var active = form?.ActiveControl;
        if (form == null || (active == null ? form.ContainsFocus : active.CanFocus && active.FindForm() == form)) return;
        form.ActiveControl = null;
        form.Focus();
    }

    static void DescribeAll()
    {
        report.Length = 0;
        popups.Clear();
        foreach (Form form in Application.OpenForms)
        {
            if (!form.Visible || form.Parent != null) continue;
            Add("window", OnScreen(form));
            foreach (Control child in form.Controls) Describe(child);
        }
        for (var at = 0; at < popups.Count; at++) popups[at]();
    }

    static Rectangle OnScreen(Control part) => part.RectangleToScreen(part.ClientRectangle);

    static void Describe(Control part)
    {
        if (!part.Visible || !part.IsHandleCreated) return;
        var words = new List<string> { part.Text, part.Name };
        var handler = Handler(part);
        string kind = null;
        if (part is ToolStrip) DescribeItems((ToolStrip)part);
        else if (part.GetType().Name == "MWFFileView") kind = "files";
        else if (part is ComboBox) kind = DescribeList((ComboBox)part, words);
        else if (part is ListBox) DescribeRows((ListBox)part);
        else if (part is RadioButton || part is CheckBox) kind = "option";
        else if (part is UpDownBase) kind = "field";
        else if (part is TextBoxBase) kind = ((TextBoxBase)part).ReadOnly ? "text" : "field";
        else if (part is ButtonBase || part is LinkLabel) kind = "button";
        else if (handler != null && !part.HasChildren) kind = "button";
        else if (part is Label && part.Text != "") kind = "text";
        words.Add(handler);
        var area = kind == null ? Rectangle.Empty : Rectangle.Intersect(OnScreen(part), OnScreen(part.Parent));
        // Only its arrow opens a list that can be typed into.
        if (part is ComboBox) area = Rectangle.FromLTRB(area.Right - 16, area.Top, area.Right, area.Bottom);
        if (kind != null) Add(part.Enabled ? kind : "text", area, words.ToArray());
        else foreach (Control child in part.Controls) Describe(child);
    }

    static string Handler(Control part)
    {
        var events = (EventHandlerList)typeof(Component).GetProperty("Events", Hidden).GetValue(part, null);
        var keys = Clicks.Select(name => typeof(Control).GetField(name, Hidden).GetValue(null));
        return keys.Select(key => events[key]?.Method.Name).FirstOrDefault(name => name != null);
    }

    static string DescribeList(ComboBox list, List<string> words)
    {
        var items = list.Items.Cast<object>().Take(MostItems).Select(list.GetItemText).ToList();
        words.AddRange(items);
        var rows = (Control)typeof(ComboBox).GetField("listbox_ctrl", Hidden).GetValue(list);
        if (!list.DroppedDown || rows == null) return "menu";
        popups.Add(() =>
        {
            var area = OnScreen(rows);
            Add("window", area);
            // Where it scrolls, the rows in sight may be others.
            if (items.Count * list.ItemHeight > area.Height + list.ItemHeight / 2) return;
            for (var at = 0; at < items.Count; at++)
                Add("option", new Rectangle(area.X, area.Y + at * list.ItemHeight, area.Width, list.ItemHeight), items[at]);
        });
        return "menu";
    }

    static void DescribeRows(ListBox list)
    {
        for (var at = 0; at < Math.Min(list.Items.Count, MostItems); at++)
        {
            var row = Rectangle.Intersect(list.GetItemRectangle(at), list.ClientRectangle);
            Add("option", list.RectangleToScreen(row), list.GetItemText(list.Items[at]));
        }
    }

    static void DescribeItems(ToolStrip strip)
    {
        foreach (ToolStripItem item in strip.Items)
        {
            var menu = item as ToolStripDropDownItem;
            if (!item.Available || item is ToolStripSeparator) continue;
            var area = strip.RectangleToScreen(item.Bounds);
            if (item is ToolStripControlHost) Describe(((ToolStripControlHost)item).Control);
            else if (!item.Enabled || item is ToolStripStatusLabel) Add("text", area, item.Text);
            else if (menu == null || !menu.HasDropDownItems) Add("button", area, item.Text, item.Name);
            else
            {
                Add("menu", area, Texts(menu).ToArray());
                if (menu.DropDown.Visible) popups.Add(() => { Add("window", OnScreen(menu.DropDown)); DescribeItems(menu.DropDown); });
            }
        }
    }

    static IEnumerable<string> Texts(ToolStripItem item)
    {
        var menu = item as ToolStripDropDownItem;
        var items = menu != null && menu.HasDropDownItems ? menu.DropDownItems.Cast<ToolStripItem>() : new ToolStripItem[0];
        return new[] { item.Text }.Concat(items.SelectMany(Texts));
    }

    static void Add(string kind, Rectangle area, params string[] words)
    {
        report.Append(FormattableString.Invariant($"{kind} {area.X} {area.Y} {area.Width} {area.Height}"));
        foreach (var word in words)
            report.Append('\u001f').Append((word ?? "").Take(200).Where(c => c != '&').Select(c => c < ' ' ? ' ' : c).ToArray());
        report.Append('\u001e');
    }
}
