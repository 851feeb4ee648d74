package acme;

import java.util.List;
import java.util.Map;

/** Drives a bucket with the named bug, or a correct one for the empty name. */
public class UploadsAdapter implements UploadsSpec.Adapter {
    private static final long QUOTA = 3;

    /** What a client can see: neither unfinished uploads nor the bucket's settings and usage. */
    public record View(Map<String, List<UploadsSpec.Version>> versions, UploadsSpec.Response response) {}

    private final Bucket bucket;
    private Bucket.Result last = new Bucket.Result(Bucket.Code.OK);

    public UploadsAdapter() {
        this(System.getProperty("bug", ""));
    }

    public UploadsAdapter(String bug) {
        bucket = new Bucket(bug, QUOTA);
    }

    @Override
    public void init(UploadsSpec.State initial) {}

    @Override
    public void begin(long id, String key) {
        last = bucket.begin(id, key);
    }

    @Override
    public void putPart(long id, long number, long byteCount) {
        last = bucket.putPart(id, number, byteCount);
    }

    @Override
    public void complete(long id) {
        last = bucket.complete(id);
    }

    @Override
    public void abort(long id) {
        last = bucket.abort(id);
    }

    @Override
    public void copy(String source, String target) {
        last = bucket.copy(source, target);
    }

    @Override
    public void delete(String key) {
        last = bucket.delete(key);
    }

    @Override
    public void purge(String key, UploadsSpec.End which) {
        last = bucket.purge(key, which == UploadsSpec.End.Newest);
    }

    @Override
    public void setVersioning(boolean on) {
        last = bucket.setVersioning(on);
    }

    public View view() {
        return new View(Map.of("a", versions("a"), "b", versions("b")), response());
    }

    private List<UploadsSpec.Version> versions(String key) {
        return bucket.listVersions(key).stream().map(UploadsAdapter::version).toList();
    }

    private static UploadsSpec.Version version(Bucket.Revision revision) {
        UploadsSpec.Content content = revision.marker()
                ? new UploadsSpec.Content.DeleteMarker()
                : new UploadsSpec.Content.Data(revision.size());
        return new UploadsSpec.Version(revision.id(), content);
    }

    private UploadsSpec.Response response() {
        return switch (last.code()) {
            case OK -> new UploadsSpec.Response.Accepted();
            case CREATED -> new UploadsSpec.Response.Created(last.versionId());
            case NO_SUCH_KEY -> new UploadsSpec.Response.Failed(UploadsSpec.Fault.NoSuchKey);
            case NO_SUCH_UPLOAD -> new UploadsSpec.Response.Failed(UploadsSpec.Fault.NoSuchUpload);
            case UPLOAD_EXISTS -> new UploadsSpec.Response.Failed(UploadsSpec.Fault.UploadExists);
            case INVALID_PARTS -> new UploadsSpec.Response.Failed(UploadsSpec.Fault.InvalidParts);
            case QUOTA_EXCEEDED -> new UploadsSpec.Response.Failed(UploadsSpec.Fault.QuotaExceeded);
        };
    }

    @Override
    public void observe(UploadsSpec.Check check) {
        View view = view();
        check.versions(view.versions()).response(view.response());
    }

    @Override
    public String toString() {
        return last + " " + bucket;
    }
}
