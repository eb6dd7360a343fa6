package dev.redactor.server.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.redactor.core.BadInputException;
import dev.redactor.core.MaskingPolicy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigTest {
    @TempDir
    Path folder;

    @Test
    void byDefaultNothingIsReachableBeyondLoopback() throws IOException {
        Config config = read("", Map.of());
        assertThat(List.of(
                        config.control().listen().getAddress(),
                        config.http().listen().getAddress(),
                        config.media().outside().local()))
                .allMatch(InetAddress::isLoopbackAddress);
        assertThat(config.control().allows(new InetSocketAddress("::1", 1))).isTrue();
        assertThat(config.control().allows(new InetSocketAddress("192.0.2.1", 1)))
                .isFalse();
        assertThat(config.control().allows(new InetSocketAddress("2001:db8::1", 1)))
                .isFalse();
    }

    @Test
    void theEnvironmentOverridesTheFile() throws IOException {
        Config config = read(
                "[masking]\nstrict = true\nmenu_keys = 1",
                Map.of(
                        "REDACTOR_MASKING_MENU_KEYS",
                        "3",
                        "REDACTOR_CONTROL_ALLOW",
                        "192.0.2.1, 198.51.100.0/24",
                        "REDACTOR_WEBHOOK_SECRET",
                        "x",
                        "REDACTOR_LOG_LEVEL",
                        "x"));
        assertThat(config.masking()).isEqualTo(new MaskingPolicy(true, 3));
        assertThat(Stream.of("192.0.2.1", "198.51.100.200", "192.0.2.2", "127.0.0.1")
                        .map(host -> config.control().allows(new InetSocketAddress(host, 1))))
                .containsExactly(true, true, false, false);
    }

    @Test
    void theInsideSharesTheAdvertisedAddressOnlyIfItHasNoneOfItsOwn() throws IOException {
        String nat = "[media]\naddress = '10.0.0.1'\nadvertised = '192.0.2.1'\n";
        assertThat(read(nat, Map.of()).media().inside().advertised().getHostAddress())
                .isEqualTo("192.0.2.1");
        assertThat(read(nat + "inside_address = '10.0.1.1'", Map.of())
                        .media()
                        .inside()
                        .advertised()
                        .getHostAddress())
                .isEqualTo("10.0.1.1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            media   | prot_min = 2000              | media.prot_min is not a setting
            media   | port_min = 80                | media.port_min must be a whole number from 1024
            media   | port_max = 20001             | media.port_max must be a whole number from 20003
            media   | address = '0.0.0.0'          | media.address must be the IP address of one host
            masking | strict = 'yes'               | masking.strict must be true or false
            masking | strict = yes                 | not valid TOML
            control | listen = 'pbx.example:2223'  | control.listen must be an IP address and a port
            control | allow = '192.0.2.1'          | control.allow must be a list
            control | allow = ['192.0.2.0/33']     | control.allow must list IP addresses or subnets
            http    | listen = '0.0.0.0:9464'      | http.listen is beyond loopback, so it needs http.certificate
            http    | certificate = 'missing.pem'  | http.certificate must name a readable file
            http    | origins = ['*']              | http.origins must list origins such as
            http    | origins = ['https://a.b/c']  | http.origins must list origins such as
            webhook | url = 'http://pay.example/'  | webhook.url must be an https:// URL
            """)
    void aBadSettingIsRefusedWithItsNameAndLine(String table, String line, String reason) {
        assertThatThrownBy(() -> read("# A comment\n[" + table + "]\n" + line, Map.of()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("redactor.toml, line 3: " + reason);
    }

    @Test
    void originsAreTakenAsPeopleTypeThemAndKeptAsBrowsersSendThem() throws IOException {
        assertThat(read("", Map.of("REDACTOR_HTTP_ORIGINS", "https://CRM.example:443/, http://[::1]:8080,"))
                        .http()
                        .origins())
                .containsExactly("https://crm.example", "http://[::1]:8080");
    }

    @Test
    void aMistypedVariableIsRefusedByName() {
        assertThatThrownBy(() -> read("", Map.of("REDACTOR_MASKING_STRIKT", "true")))
                .hasMessage("REDACTOR_MASKING_STRIKT: masking.strikt is not a setting");
    }

    private Config read(String toml, Map<String, String> environment) throws IOException {
        return Config.of(new Settings(Files.writeString(folder.resolve("redactor.toml"), toml), environment));
    }
}
