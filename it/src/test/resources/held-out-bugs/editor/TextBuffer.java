package acme;

import java.util.Arrays;
import java.util.List;

/** A text buffer. Its undo history is a ring buffer, and its draft alternates between two files. */
final class TextBuffer {
    private static final int MAX_LENGTH = 3;
    private static final int HISTORY_LIMIT = 3;
    private static final int AUTOSAVE_TICKS = 3;
    private static final int GENERATION_MODULUS = 4;

    private record Edit(boolean isInsertion, int index, char letter) {}

    private record DraftFile(int generation, String text) {}

    private final String bug;
    private final StringBuilder text = new StringBuilder();
    private final Edit[] history = new Edit[HISTORY_LIMIT];
    private final DraftFile[] draftFiles = {new DraftFile(0, ""), null};
    private String savedText = "";
    private int cursor;
    private int oldestIndex;
    private int undoCount;
    private int redoCount;
    private int generation;
    private int ticksUntilAutosave;

    TextBuffer(String bug) {
        this.bug = bug;
    }

    boolean insert(char letter) {
        if (text.length() == MAX_LENGTH) {
            if (bug.equals("rejected-insert-evicts-history")) {
                evictIfFull();
            }
            return false;
        }
        Edit edit = new Edit(true, cursor, letter);
        recordEdit(edit);
        applyEdit(edit, true);
        return true;
    }

    boolean backspace() {
        if (cursor == 0) {
            if (bug.equals("rejected-backspace-clears-redo")) {
                redoCount = 0;
            }
            return false;
        }
        int letterIndex = bug.equals("backspace-records-last-letter") ? text.length() - 1 : cursor - 1;
        Edit edit = new Edit(false, cursor - 1, text.charAt(letterIndex));
        recordEdit(edit);
        applyEdit(edit, false);
        return true;
    }

    void moveCursor(int index) {
        cursor = index;
    }

    boolean undo() {
        if (undoCount == 0) {
            return false;
        }
        Edit edit = history[(oldestIndex + --undoCount) % HISTORY_LIMIT];
        redoCount++;
        int previousTicks = ticksUntilAutosave;
        applyEdit(edit, !edit.isInsertion());
        if (bug.equals("undo-does-not-schedule-autosave")) {
            ticksUntilAutosave = previousTicks;
        } else if (bug.equals("undo-puts-cursor-before-letter")) {
            cursor = edit.index();
        }
        return true;
    }

    boolean redo() {
        if (redoCount == 0) {
            if (bug.equals("rejected-redo-postpones-autosave") && ticksUntilAutosave > 0) {
                ticksUntilAutosave = AUTOSAVE_TICKS;
            }
            return false;
        }
        Edit edit = history[(oldestIndex + undoCount++) % HISTORY_LIMIT];
        redoCount--;
        applyEdit(edit, edit.isInsertion());
        return true;
    }

    void save() {
        ticksUntilAutosave = 0;
        if (bug.equals("unmodified-save-keeps-draft") && !isModified()) {
            return;
        }
        savedText = getText();
        writeDraft();
    }

    void revert() {
        loadText(savedText);
        redoCount = 0;
        if (!bug.equals("revert-keeps-draft")) {
            writeDraft();
        }
    }

    void recover() {
        DraftFile draft = findNewestDraft();
        generation = draft.generation();
        loadText(draft.text());
        if (!bug.equals("recovery-keeps-redo")) {
            redoCount = 0;
        }
        if (bug.equals("recovered-text-counts-as-saved")) {
            savedText = draft.text();
        }
    }

    /** Returns whether the draft was written. */
    boolean tick() {
        if (ticksUntilAutosave == 0 || --ticksUntilAutosave > 0) {
            return false;
        }
        writeDraft();
        return true;
    }

    private void applyEdit(Edit edit, boolean inserts) {
        if (inserts) {
            text.insert(edit.index(), edit.letter());
        } else {
            text.deleteCharAt(edit.index());
        }
        cursor = edit.index() + (inserts ? 1 : 0);
        ticksUntilAutosave = AUTOSAVE_TICKS;
    }

    private void recordEdit(Edit edit) {
        evictIfFull();
        history[(oldestIndex + undoCount++) % HISTORY_LIMIT] = edit;
        if (!bug.equals("edit-keeps-redo")) {
            redoCount = 0;
        }
    }

    private void evictIfFull() {
        if (undoCount < HISTORY_LIMIT) {
            return;
        }
        undoCount--;
        if (!bug.equals("full-history-evicts-newest")) {
            oldestIndex++;
        }
        if (bug.equals("history-index-wraps-late") ? oldestIndex > HISTORY_LIMIT : oldestIndex >= HISTORY_LIMIT) {
            oldestIndex = 0;
        }
    }

    private void loadText(String content) {
        text.replace(0, text.length(), content);
        cursor = 0;
        undoCount = 0;
        ticksUntilAutosave = 0;
    }

    private void writeDraft() {
        generation = (generation + 1) % GENERATION_MODULUS;
        draftFiles[generation % 2] = new DraftFile(generation, getText());
    }

    private DraftFile findNewestDraft() {
        DraftFile even = draftFiles[0];
        DraftFile odd = draftFiles[1];
        if (odd == null) {
            return even;
        }
        boolean isOddNewer = bug.equals("generation-comparison-ignores-wrap")
                ? odd.generation() > even.generation()
                : odd.generation() == (even.generation() + 1) % GENERATION_MODULUS;
        return isOddNewer ? odd : even;
    }

    String getText() {
        return text.toString();
    }

    int getCursor() {
        return cursor;
    }

    boolean isModified() {
        return !savedText.contentEquals(text);
    }

    @Override
    public String toString() {
        return List.of(
                        text,
                        cursor,
                        savedText,
                        Arrays.toString(history),
                        oldestIndex,
                        undoCount,
                        redoCount,
                        Arrays.toString(draftFiles),
                        generation,
                        ticksUntilAutosave)
                .toString();
    }
}
