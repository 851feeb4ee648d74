package dev.quintmbt.pipeline.report;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.Annotation;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the JUnit tags of a compiled test, with those of its supertypes and meta-annotations, without loading it. */
public final class TestTags {
    private final ClassLoader resources;
    private final Map<String, Set<String>> tagsByClass = new HashMap<>();

    /** @param resources finds the class files of the test class path */
    public TestTags(ClassLoader resources) {
        this.resources = resources;
    }

    /** Whether {@code testClass} matches a tag expression, or one in a list of them. */
    public boolean matches(String expression, String testClass) {
        Set<String> tags = new HashSet<>(readTags(testClass.replace('.', '/')));
        // A generated test has this tag even if it was not compiled.
        tags.add("quint");
        return TagExpression.matches(expression, tags);
    }

    private Set<String> readTags(String internalName) {
        Set<String> tags = new HashSet<>();
        Set<String> cachedTags = tagsByClass.putIfAbsent(internalName, tags);
        if (cachedTags != null || internalName.startsWith("java/")) {
            return Objects.requireNonNullElse(cachedTags, tags);
        }
        try (InputStream bytes = resources.getResourceAsStream(internalName + ".class")) {
            if (bytes != null) {
                ClassModel type = ClassFile.of().parse(bytes.readAllBytes());
                type.findAttribute(Attributes.runtimeVisibleAnnotations())
                        .ifPresent(attribute ->
                                attribute.annotations().forEach(annotation -> collectTags(annotation, tags)));
                Stream.concat(type.superclass().stream(), type.interfaces().stream())
                        .forEach(supertype -> tags.addAll(readTags(supertype.asInternalName())));
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read the class " + internalName + " (" + e + ")", e);
        }
        return tags;
    }

    private void collectTags(Annotation annotation, Set<String> tags) {
        String descriptor = annotation.className().stringValue();
        if (descriptor.matches("Lorg/junit/jupiter/api/Tags?;")) {
            annotation.elements().forEach(element -> collectTags(element.value(), tags));
        } else {
            tags.addAll(readTags(descriptor.substring(1, descriptor.length() - 1)));
        }
    }

    private void collectTags(AnnotationValue value, Set<String> tags) {
        if (value instanceof AnnotationValue.OfString tag) {
            tags.add(tag.stringValue().strip());
        } else if (value instanceof AnnotationValue.OfArray array) {
            array.values().forEach(item -> collectTags(item, tags));
        } else if (value instanceof AnnotationValue.OfAnnotation nested) {
            collectTags(nested.annotation(), tags);
        }
    }
}
