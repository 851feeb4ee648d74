package acme;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A versioned bucket with multipart uploads and a quota. */
final class Bucket {
    private static final long NULL_VERSION = 0;

    enum Code {
        OK,
        CREATED,
        NO_SUCH_KEY,
        NO_SUCH_UPLOAD,
        UPLOAD_EXISTS,
        INVALID_PARTS,
        QUOTA_EXCEEDED
    }

    record Result(Code code, long versionId) {
        Result(Code code) {
            this(code, NULL_VERSION);
        }
    }

    record Revision(long id, long size, boolean marker) {}

    private static final class Multipart {
        final TreeMap<Long, Long> parts = new TreeMap<>();
        String key;
        long size;

        Multipart(String key) {
            this.key = key;
        }

        @Override
        public String toString() {
            return List.of(key, parts, size).toString();
        }
    }

    private final String bug;
    private final long quota;
    private final Map<Long, Multipart> uploads = new TreeMap<>();
    private final Map<String, List<Revision>> history = new TreeMap<>();
    /** The size of each object that can be read, so that reads need not look at the history. */
    private final Map<String, Long> live = new TreeMap<>();

    private boolean versioned = true;
    private long lastVersion;
    private long usedBytes;

    Bucket(String bug, long quota) {
        this.bug = bug;
        this.quota = quota;
    }

    Result begin(long uploadId, String key) {
        Multipart existing = uploads.putIfAbsent(uploadId, new Multipart(key));
        if (existing == null) {
            return new Result(Code.OK);
        }
        if (bug.equals("refused-begin-changes-key")) {
            existing.key = key;
        }
        return new Result(Code.UPLOAD_EXISTS);
    }

    Result putPart(long uploadId, long number, long size) {
        Multipart upload = uploads.get(uploadId);
        if (upload == null) {
            return new Result(Code.NO_SUCH_UPLOAD);
        }
        long growth = size - upload.parts.getOrDefault(number, 0L);
        if (!hasRoom(bug.equals("resent-part-needs-full-room") ? size : growth)) {
            return new Result(Code.QUOTA_EXCEEDED);
        }
        upload.parts.put(number, size);
        upload.size += bug.equals("resent-part-adds-to-size") ? size : growth;
        usedBytes += growth;
        return new Result(Code.OK);
    }

    Result complete(long uploadId) {
        Multipart upload = uploads.get(uploadId);
        if (upload == null) {
            return new Result(Code.NO_SUCH_UPLOAD);
        }
        if (!isWhole(upload)) {
            if (bug.equals("refused-completion-ends-upload")) {
                abort(uploadId);
            }
            return new Result(Code.INVALID_PARTS);
        }
        uploads.remove(uploadId);
        return write(upload.key, upload.size, false);
    }

    Result abort(long uploadId) {
        Multipart upload = uploads.remove(uploadId);
        if (upload == null) {
            return new Result(Code.NO_SUCH_UPLOAD);
        }
        if (bug.equals("abort-stops-at-gap")) {
            for (long number = 1; upload.parts.containsKey(number); number++) {
                usedBytes -= upload.parts.get(number);
            }
        } else {
            usedBytes -= upload.size;
        }
        return new Result(Code.OK);
    }

    Result copy(String source, String target) {
        Long size = live.get(source);
        if (size == null) {
            return new Result(Code.NO_SUCH_KEY);
        }
        if (!hasRoom(size)) {
            return new Result(Code.QUOTA_EXCEEDED);
        }
        usedBytes += size;
        return write(target, size, false);
    }

    Result delete(String key) {
        if (!history.containsKey(key)) {
            return new Result(Code.NO_SUCH_KEY);
        }
        if (bug.equals("marker-frees-quota") && versioned) {
            usedBytes -= live.getOrDefault(key, 0L);
        }
        return write(key, 0, true);
    }

    Result purge(String key, boolean newest) {
        List<Revision> revisions = history.get(key);
        if (revisions == null) {
            return new Result(Code.NO_SUCH_KEY);
        }
        Revision removed = revisions.remove(newest ? revisions.size() - 1 : 0);
        usedBytes -= removed.size();
        if (revisions.isEmpty()) {
            history.remove(key);
        }
        if (!(bug.equals("purged-marker-still-hides") && removed.marker())) {
            refresh(key);
        }
        return new Result(Code.OK);
    }

    Result setVersioning(boolean on) {
        versioned = on;
        return new Result(Code.OK);
    }

    List<Revision> listVersions(String key) {
        return List.copyOf(history.getOrDefault(key, List.of()));
    }

    private boolean isWhole(Multipart upload) {
        if (upload.parts.isEmpty()) {
            return bug.equals("empty-upload-completes");
        }
        long first = bug.equals("first-part-may-be-missing") ? upload.parts.firstKey() : 1;
        return upload.parts.lastKey() - first + 1 == upload.parts.size();
    }

    private boolean hasRoom(long size) {
        return usedBytes + size <= quota;
    }

    private Result write(String key, long size, boolean marker) {
        List<Revision> revisions = history.computeIfAbsent(key, name -> new ArrayList<>());
        long id = NULL_VERSION;
        if (versioned) {
            id = ++lastVersion;
        } else {
            dropNullVersion(revisions);
        }
        revisions.add(new Revision(id, size, marker));
        refresh(key);
        return new Result(Code.CREATED, id);
    }

    private void dropNullVersion(List<Revision> revisions) {
        int from = bug.equals("buried-null-version-kept") ? Math.max(0, revisions.size() - 1) : 0;
        for (int i = revisions.size() - 1; i >= from; i--) {
            if (revisions.get(i).id() == NULL_VERSION) {
                Revision replaced = revisions.remove(i);
                if (!bug.equals("replaced-version-leaks-quota")) {
                    usedBytes -= replaced.size();
                }
                return;
            }
        }
    }

    private void refresh(String key) {
        List<Revision> revisions = history.get(key);
        Revision latest = revisions == null ? null : revisions.get(revisions.size() - 1);
        if (latest != null && !latest.marker()) {
            live.put(key, latest.size());
        } else if (latest != null || !bug.equals("purged-object-still-readable")) {
            live.remove(key);
        }
    }

    @Override
    public String toString() {
        return List.of(uploads, history, live, versioned, lastVersion, usedBytes)
                .toString();
    }
}
