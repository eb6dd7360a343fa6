package dev.redactor.it.sip;

import static org.assertj.core.api.Assertions.assertThat;

import dev.redactor.it.Line;
import dev.redactor.media.g711.G711;
import dev.redactor.media.sdp.Sdp;
import dev.redactor.server.demo.Phone;
import java.io.IOException;
import java.util.List;

/** A trunk and a PBX on either side of Kamailio, each with a phone. */
final class SipCall implements AutoCloseable {
    final SipParty trunk;
    final SipParty pbx;
    final Line line = Line.of(G711.PCMU);

    SipCall(Kamailio kamailio) throws IOException {
        trunk = new SipParty(kamailio.trunk, kamailio.address);
        pbx = new SipParty(kamailio.pbx, kamailio.address);
    }

    SipParty other(SipParty party) {
        return party.equals(trunk) ? pbx : trunk;
    }

    Phone phone(SipParty party) {
        return party.equals(trunk) ? line.customer() : line.agent();
    }

    /** An INVITE or re-INVITE with an offer, its 200 and its ACK. Returns the INVITE as it arrived. */
    SipParty.Message invite(SipParty from, String offer, String... headers) throws IOException {
        SipParty to = other(from);
        from.request("INVITE", offer, headers);
        SipParty.Message invite = to.expect("INVITE");
        phone(to).connect(invite.body());
        to.reply(invite, 200, phone(to).sdp());
        phone(from).connect(from.expect("200").body());
        from.request("ACK", "");
        to.expect("ACK");
        return invite;
    }

    void connectInbound() throws IOException {
        invite(trunk, line.customer().sdp());
    }

    /** Whatever the test did, neither side may have learnt where the other's phone is. */
    @Override
    public void close() throws IOException {
        try (trunk;
                pbx;
                line) {
            for (SipParty party : List.of(trunk, pbx)) {
                String port = "m=audio "
                        + new Sdp(phone(other(party)).sdp())
                                .endpoint()
                                .address()
                                .getPort();
                assertThat(party.received).noneMatch(message -> message.text().contains(port));
            }
        }
    }
}
