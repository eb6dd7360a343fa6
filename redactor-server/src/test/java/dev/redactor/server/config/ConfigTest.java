package dev.redactor.server.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.redactor.core.BadInputException;
import dev.redactor.core.MaskingPolicy;
import dev.redactor.core.values.Checksum;
import dev.redactor.core.values.SecretType;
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

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
            cvv    | cues = ['a']; length = 4                     | 1: types.cvv has a name that is built in
            'a b'  | cues = ['a']; length = 4                     | 1: types.a b needs a name of up to 32 lower-case
            pin    | length = 4                                   | 1: types.pin needs cues
            pin    | cues = []; length = 4                        | 2: types.pin.cues must list one or more phrases
            pin    | cues = ['?']; length = 4                     | 2: types.pin.cues must each have a word
            pin    | cues = ['a']                                 | 1: types.pin needs a length
            pin    | cues = ['a']; length = 0                     | 3: types.pin.length must be a whole number from 1
            pin    | cues = ['a']; length = [6, 4]                | 3: types.pin.length must be a whole number from 1
            pin    | cues = ['a']; length = 13; secret = false    | 3: types.pin.length must be at most 12
            pin    | cues = ['a']; length = 4; secret = 'no'      | 4: types.pin.secret must be true or false
            pin    | cues = ['a']; length = 4; checksum = 'crc'   | 4: types.pin.checksum must be one of
            pin    | cues = ['a']; lenght = 4                     | 3: types.pin.lenght is not a setting
            a | cues = ['id']; length = 4; [types.b]; cues = ['I.D.']; length = 5 | 5: types.b.cues repeats a phrase
            """)
    void aBadTypeIsRefusedWithItsCauseAndLine(String name, String lines, String reason) {
        assertThatThrownBy(() -> read("[types." + name + "]\n" + lines.replace("; ", "\n"), Map.of()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("redactor.toml, line " + reason);
    }

    @Test
    void theSitesSecretsFollowTheBuiltInOnes() throws IOException {
        Config config = read(
                """
                [types]
                pin = { cues = ["pin", "P.I.N."], length = [4, 6], checksum = "mod11" }
                meter = { cues = ["meter reading"], length = 6, secret = false }
                """,
                Map.of());

        assertThat(config.secretTypes()).endsWith(SecretType.SSN, new SecretType.Site("pin", 4, 6, Checksum.MOD11));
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
