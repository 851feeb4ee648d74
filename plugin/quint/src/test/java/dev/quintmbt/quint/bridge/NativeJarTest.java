package dev.quintmbt.quint.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NativeJarTest {
    @ParameterizedTest
    @CsvSource({
        "Linux, amd64, javet-node-linux-x86_64",
        "Linux, aarch64, javet-node-linux-arm64",
        "Mac OS X, x86_64, javet-node-macos-x86_64",
        "Mac OS X, aarch64, javet-node-macos-arm64",
        "Windows 11, amd64, javet-node-windows-x86_64"
    })
    void returnsArtifactIdForSupportedPlatform(String osName, String osArch, String expectedArtifactId) {
        assertThat(NativeJar.getArtifactId(osName, osArch)).isEqualTo(expectedArtifactId);
    }

    @ParameterizedTest
    @CsvSource({"Windows 11, aarch64", "FreeBSD, amd64", "Linux, ppc64le"})
    void suggestsNodeSettingForUnsupportedPlatform(String osName, String osArch) {
        assertThatThrownBy(() -> NativeJar.getArtifactId(osName, osArch))
                .hasMessageContainingAll(osName, "-Dquint.node");
    }
}
