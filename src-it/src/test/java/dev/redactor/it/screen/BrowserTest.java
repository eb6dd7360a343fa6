package dev.redactor.it.screen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.redactor.it.Line;
import dev.redactor.it.Program;
import dev.redactor.it.Server;
import dev.redactor.it.SpokenCall;
import dev.redactor.media.g711.G711;
import dev.redactor.server.demo.DemoCall;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The pages in headless Chromium, on live calls. */
class BrowserTest {
    private static final String CARD_ROW = ".values [data-type=card_number]";
    private static final String WRONG_CHECKSUM = "4111111111111112#";
    /** The part of the bundled call from the question about the card to the next question. */
    private static final int CARD_FROM_MS = 8400;

    private static final int CARD_TO_MS = 19_700;
    /** The question about the security code, and its answer. */
    private static final int CODE_FROM_MS = 21_950;

    private static final int CODE_TO_MS = 25_200;

    @TempDir
    static Path folder;

    private static Browser browser;
    private static Server server;
    private static Program demo;
    private static HttpServer crm;
    private static HttpServer stranger;

    @BeforeAll
    static void start() throws IOException {
        browser = new Browser();
        // It plays in real time, so it starts early.
        Files.write(folder.resolve("mine.wav"), DemoCall.tape().excerpt(CODE_FROM_MS, CODE_TO_MS));
        demo = Program.redactor(folder, Map.of(), "demo mine.wav --stay");
        crm = site();
        stranger = site();
        server = Server.start(folder, "REDACTOR_MODELS_PHRASE=download", "REDACTOR_HTTP_ORIGINS=" + origin(crm));
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
            demo.close();
            crm.stop(0);
            stranger.stop(0);
            server.close();
        }
    }

    @Test
    void anAgentSeesABadCardAsksAgainAndFollowsTheNextToItsApproval() throws Exception {
        SpokenCall call = SpokenCall.demo(server, "pay", G711.PCMU).between(CARD_FROM_MS, CARD_TO_MS);
        browser.open(screenUrl("pay"), 340, 560);
        browser.shows(".status", "You hear the caller");
        browser.shows(".types", "Card");
        browser.find(".types [data-type=card_number]").sendKeys(Keys.ENTER);
        browser.shows(CARD_ROW, "Card number", "Waiting");

        call.line.press(WRONG_CHECKSUM);
        browser.shows(CARD_ROW, "Ask again");
        assertThat(browser.findAll(CARD_ROW + " .dots i")).hasSize(16);
        assertThat(browser.find("[aria-live=polite]").getDomProperty("textContent"))
                .contains("Card number: Ask again");
        browser.photograph("ask-again");
        browser.find(CARD_ROW + " .again").sendKeys(Keys.SPACE);
        server.prints("(?s)(screen expects=card_number call=pay.*){2}");

        // A poll from here could miss a state that lasts a moment, so the page keeps all that it ever showed.
        browser.driver.executeScript(
                """
                window.seen = new Set();
                new MutationObserver(() => seen.add(
                  document.body.innerText + ` dots=${document.querySelectorAll('[data-stage=reading] i').length}.`
                )).observe(document.body, {subtree: true, childList: true});
                """);
        FutureTask<?> playing = new FutureTask<>(() -> {
            SpokenCall.play(List.of(call), 0);
            return null;
        });
        new Thread(playing).start();
        browser.shows(CARD_ROW, "Visa", "Captured");
        browser.shows(".log", "card", "wallet", "•••");
        assertThat(browser.find(CARD_ROW + " .dots").getAccessibleName()).isEqualTo("16 digits, ending 0 0 2 6");
        assertThat(browser.driver.executeScript("return [...seen].join()").toString())
                .contains("Caller is masked", "Listening")
                .containsPattern("dots=[1-6]\\.")
                .containsPattern("dots=([7-9]|1[0-3])\\.")
                .doesNotContainPattern("(?i)4\\W*0\\W*1|3\\W*3\\W*3|\\b(four|zero|three)\\b");

        server.post("/calls/pay/transaction", Server.OPERATOR_KEY, "{\"result\": \"approved\"}");
        browser.shows(".transaction", "Payment approved");
        browser.photograph("approved");
        server.ask("delete", "pay");
        playing.get();
        browser.shows(".panel", "The call has ended", "Visa");
    }

    @Test
    void aTokenForAnotherCallIsRefusedAndOneThatExpiresStopsTheScreen() throws Exception {
        Line.through(server, "mine", G711.PCMU).close();
        Line.through(server, "theirs", G711.PCMU).close();
        browser.open(screenUrl("mine").replace("call=mine", "call=theirs"), 340, 560);
        browser.shows(".status", "This link is not valid");
        assertThat(browser.findAll("button")).noneMatch(button -> button.isDisplayed());
        browser.photograph("refused");

        browser.open(server.token("mine", "{\"ttl_s\": 1}").path("screen_url").asText(), 340, 560);
        browser.shows(".status", "This link has expired");
    }

    @Test
    void theScreenMasksByHandAndCatchesUpAfterItsConnectionIsLost() throws Exception {
        try (Line line = Line.through(server, "cut", G711.PCMU);
                Cable cable = new Cable(server.url)) {
            browser.open(screenUrl("cut").replace(server.url, cable.url()), 340, 560);
            browser.shows(".status", "You hear the caller");
            browser.find("body").sendKeys(Keys.TAB);
            browser.driver.switchTo().activeElement().sendKeys(Keys.SPACE);
            browser.shows(".status", "Caller is masked", "By hand");

            cable.plug(false);
            browser.shows(".status", "Reconnecting");
            line.press(Line.CARD + "#");
            server.prints("captured type=card_number status=ok call=cut");
            cable.plug(true);
            browser.shows(CARD_ROW, "Visa", "Captured");
            browser.find(".hand").click();
            browser.shows(".status", "You hear the caller");
        }
    }

    @Test
    void onlyAListedSiteMayFrameTheScreenOrCallTheApi() throws Exception {
        Line.through(server, "framed", G711.PCMU).close();
        String url = screenUrl("framed");
        String embed =
                """
                const [url, done] = arguments;
                const frame = Object.assign(document.createElement('iframe'), {src: url, onload: async () => {
                  const headers = {authorization: 'Bearer ' + url.split('token=')[1], 'last-event-id': '0'};
                  done(await fetch(new URL('/calls/framed/events', url), {headers}).then(r => r.ok, () => false));
                }});
                document.body.append(frame);
                """;
        browser.open(origin(stranger), 600, 600);
        assertThat(browser.driver.executeAsyncScript(embed, url)).isEqualTo(false);
        browser.driver.switchTo().frame(0);
        assertThat(browser.findAll("#panel")).isEmpty();

        browser.open(origin(crm), 600, 600);
        assertThat(browser.driver.executeAsyncScript(embed, url)).isEqualTo(true);
        browser.driver.switchTo().frame(0);
        browser.shows(".status", "You hear the caller");
    }

    @Test
    void aSupervisorNeedsTheKeyAndSeesCallIdsAsText() throws Exception {
        String markup = "<img src=x>&amp; a+b/c#d@host";
        Line.through(server, markup, G711.PCMU).close();
        browser.open(server.url + "/supervisor", 1200, 700);
        browser.find("#key").sendKeys("a guess", Keys.ENTER);
        browser.shows("#refusal", "not this node's key");
        browser.find("#key").sendKeys(Server.OPERATOR_KEY, Keys.ENTER);
        browser.shows("#calls", markup);
        assertThat(browser.findAll("#calls img")).isEmpty();

        browser.find("#calls tr:last-child button").click();
        browser.shows("#watched-name", markup);
        browser.driver.switchTo().frame(0);
        browser.shows(".status", "You hear the caller");
        browser.photograph("supervisor");
    }

    @Test
    void theDemoPlaysAUsersRecordingBothWaysOverItsMaskedSpans() throws Exception {
        String url = demo.prints("screen is at (http://127\\.0\\.0\\.1:\\S+)\n").group(1);
        browser.open(url.replace("key=", "key=x"), 1000, 800);
        browser.shows("#trouble", "whole address");
        assertThat(browser.driver.executeAsyncScript(
                        "fetch('/demo/said.wav').then(reply => arguments[0](reply.status))"))
                .isEqualTo(401L);

        browser.open(url, 1000, 800);
        browser.shows("#demo", "mine.wav");
        demo.prints("Ctrl-C");
        browser.shows(".values", "Security code", "Captured");
        assertThat(browser.findAll("#spans i")).isNotEmpty();
        browser.photograph("demo");
        browser.driver.executeScript("performance.clearResourceTimings()");

        for (String version : List.of("said", "heard")) {
            browser.find("[value=" + version + "]").click();
            browser.find("#position")
                    .sendKeys(Keys.HOME + Keys.ARROW_RIGHT.toString().repeat(5));
            browser.shows("#clock", "0:02 /");
            assertThat(browser.find(".values").getText()).doesNotContain("Captured");
            browser.find("#play").click();
            browser.shows(".values", "Captured");
            browser.shows("#play", "Play");
            assertThat(browser.driver.executeScript(
                            "return performance.getEntriesByName(location.origin + arguments[0]).length",
                            "/demo/" + version + ".wav"))
                    .isEqualTo(1L);
        }

        demo.signal("TERM");
        assertThat(demo.succeeds())
                .containsPattern("agent .*on the back")
                .contains("cvv = 3 digits (ok")
                .doesNotContain("= 527", "seven");
    }

    private static String screenUrl(String callId) throws Exception {
        return server.token(callId, "").path("screen_url").asText();
    }

    private static HttpServer site() throws IOException {
        HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write("<!doctype html><h1>A site</h1>".getBytes(UTF_8));
            }
        });
        site.start();
        return site;
    }

    private static String origin(HttpServer site) {
        return "http://127.0.0.1:" + site.getAddress().getPort();
    }
}
