package dev.redactor.server.control;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.redactor.core.BadInputException;
import dev.redactor.core.Side;
import dev.redactor.media.relay.Negotiation;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ControlMessageTest {
    private static final String OFFER =
            "c1 d7:command5:offer7:call-id2:id5:flagsl15:customer offerse13:received-froml3:IP49:192.0.2.1e3:numi-7ee";

    @Test
    void readsUnsortedKeysAndFlagsSpeltWithSpaces() {
        Request request = request(OFFER);
        assertThat(request.text("call-id")).isEqualTo("id");
        assertThat(request.offeringSide()).isEqualTo(Side.CALLER);
        assertThat(request.receivedFrom().getHostAddress()).isEqualTo("192.0.2.1");
    }

    @Test
    void readsFlagsThatComeUnparsedInOneString() {
        Request request = new Request(Map.of("rtpp_flags", "customer-answers RTP/SAVP metadata=a=b"));
        assertThat(request.offeringSide()).isEqualTo(Side.AGENT);
        assertThat(request.security()).isEqualTo(Negotiation.Security.SRTP);
        assertThat(request.optional("metadata")).contains("a=b");
    }

    @Test
    void inputPastALimitIsRefusedAtOnce() {
        assertThatThrownBy(() -> request("c d1:a" + "l".repeat(60_000))).hasMessageContaining("nests too deeply");
        assertThatThrownBy(() -> request("c d1:a2000000000:x")).hasMessageContaining("length past its end");
        assertThatThrownBy(() -> new Request(Map.of("metadata", "x".repeat(1025))))
                .hasMessageContaining("longer than 1024");
    }

    @Property(seed = "1", tries = 3000)
    void aDamagedMessageIsReadOrRefusedButNeverCrashes(@ForAll Random random) {
        StringBuilder text = new StringBuilder(OFFER);
        for (int edit = random.nextInt(4); edit >= 0; edit--) {
            int at = random.nextInt(3, text.length());
            text.replace(at, at + random.nextInt(3), String.valueOf("dlie:-0159\u00ff".charAt(random.nextInt(11))));
        }
        try {
            assertThat(request(text.toString()).text("command")).isNotEmpty();
        } catch (BadInputException refusal) {
            assertThat(refusal).hasMessageContaining("the message");
        }
    }

    private static Request request(String datagram) {
        return new Request(ControlMessage.parse(datagram.getBytes(ISO_8859_1)).fields());
    }
}
