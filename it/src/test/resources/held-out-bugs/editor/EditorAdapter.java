package acme;

import java.util.List;

/** Drives a text buffer with the named bug, or a correct one for the empty name. */
public class EditorAdapter implements EditorSpec.Adapter {
    private final TextBuffer buffer;
    private EditorSpec.Status status = EditorSpec.Status.Done;

    public EditorAdapter() {
        this(System.getProperty("bug", ""));
    }

    public EditorAdapter(String bug) {
        buffer = new TextBuffer(bug);
    }

    @Override
    public void init(EditorSpec.State initial) {}

    @Override
    public void insert(String letter) {
        recordResult(buffer.insert(letter.charAt(0)));
    }

    @Override
    public void backspace() {
        recordResult(buffer.backspace());
    }

    @Override
    public void undo() {
        recordResult(buffer.undo());
    }

    @Override
    public void redo() {
        recordResult(buffer.redo());
    }

    @Override
    public void moveCursor(long index) {
        buffer.moveCursor(Math.toIntExact(index));
        recordResult(true);
    }

    @Override
    public void save() {
        buffer.save();
        recordResult(true);
    }

    @Override
    public void revert() {
        buffer.revert();
        recordResult(true);
    }

    @Override
    public void recover() {
        buffer.recover();
        recordResult(true);
    }

    @Override
    public void tick() {
        status = buffer.tick() ? EditorSpec.Status.Autosaved : EditorSpec.Status.Done;
    }

    @Override
    public void observe(EditorSpec.Check check) {
        check.screen(view());
    }

    private void recordResult(boolean isAccepted) {
        status = isAccepted ? EditorSpec.Status.Done : EditorSpec.Status.Rejected;
    }

    public EditorSpec.Screen view() {
        List<String> letters =
                buffer.getText().chars().mapToObj(Character::toString).toList();
        return new EditorSpec.Screen(letters, buffer.getCursor(), buffer.isModified(), status);
    }

    @Override
    public String toString() {
        return buffer.toString();
    }
}
