package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class TckCommandTest {
  private static final String FAILING = "2.12 generated shape casts";
  private static final String REASON = "<b>issue</b> & \"%s\"";

  @TempDir Path dir;

  @Test
  void aCorrectEnginePassesAndGetsHistograms() throws Exception {
    String out = Run.tool("tck", "--backends=java", "--rules=1", "--report", dir).exits(Main.OK);

    assertThat(out)
        .containsPattern("(?m)^1\\.1 .* pass$")
        .containsPattern("java: [1-9]\\d* passed, 0 failed");
    assertThat(suite().getAttribute("failures")).isEqualTo("0");
    assertThat(Files.readString(dir.resolve("report.html")))
        .contains("<figcaption>normal(", "<polyline", "class=\"passed\"")
        .doesNotContain("src=", "href=", "url(", "NaN", "class=\"failed\"");
  }

  @Test
  void aBrokenEngineFailsAndItsWordsStayText() throws Exception {
    Path extra = FaultyProviders.offer(FaultyProviders.Unreadable.class, dir);

    String out =
        Run.tool("tck", "--classpath", extra, "--backends=extra", "--rules=1", "--report", dir)
            .exits(Main.FAULT);

    assertThat(out).contains("FAIL", FaultyProviders.MARKUP).doesNotContain("\033", "\0");
    Element suite = suite();
    NodeList failures = suite.getElementsByTagName("failure");
    assertThat(suite.getAttribute("failures")).isEqualTo(Integer.toString(failures.getLength()));
    assertThat(suite.getAttribute("tests"))
        .isEqualTo(Integer.toString(suite.getElementsByTagName("testcase").getLength()));
    assertThat(suite.getTextContent()).contains(FaultyProviders.MARKUP);
    assertThat(Files.readString(dir.resolve("report.html")))
        .contains("&lt;script&gt;alert(&quot;a &amp; b&quot;)", "class=\"failed\"")
        .doesNotContain("<script");
  }

  @Test
  void aKnownFailureIsReportedAsSuchEverywhere() throws Exception {
    String out = withKnownFailures(FAILING + " # " + REASON).exits(Main.OK);

    assertThat(out)
        .containsPattern("(?m)^2\\.12 .* known$")
        .contains("known failure (" + REASON + "): rule 2.12: ")
        .contains("1 passed, 0 failed, 0 not applicable, 1 known to fail");
    Element suite = suite();
    assertThat(suite.getAttribute("failures")).isEqualTo("0");
    assertThat(suite.getAttribute("skipped")).isEqualTo("1");
    assertThat(((Element) suite.getElementsByTagName("skipped").item(0)).getAttribute("message"))
        .startsWith("known failure (" + REASON + "): rule 2.12: ");
    assertThat(Files.readString(dir.resolve("report.html")))
        .contains("<h2>Known failures</h2>", "<div class=\"known_failure\">", ">known 1/2<")
        .contains("(&lt;b&gt;issue&lt;/b&gt; &amp; &quot;%s&quot;)")
        .doesNotContain("<h2>Failures</h2>", "class=\"failed\"");
  }

  @Test
  void anEntryThatDoesNotFailIsAFault() throws Exception {
    String out = withKnownFailures(FAILING + "\n2.12 known shape casts").exits(Main.FAULT);

    assertThat(out)
        .containsPattern("(?m)^2\\.12 .* FAIL$")
        .contains("known.txt:2 lists a known failure, but the check passes");
    assertThat(suite().getAttribute("failures")).isEqualTo("1");
    assertThat(Files.readString(dir.resolve("report.html")))
        .contains("<h2>Failures</h2>", "known.txt:2");
  }

  @Test
  void aBadListIsRefused() throws Exception {
    withKnownFailures("\n2.12 casts\n2.99").isRefusedWith("known.txt:2", "known.txt:3");
    Run.tool("tck", "--known-failures", dir.resolve("known.txt"), "--report", dir)
        .isRefusedWith("one engine", "--backends");
  }

  private Run withKnownFailures(String list) throws Exception {
    return Run.tool(
        "tck",
        "--classpath=" + FaultyProviders.offer(FaultyProviders.Negated.class, dir),
        "--backends=extra",
        "--rules=2.12",
        "--known-failures=" + Files.writeString(dir.resolve("known.txt"), list),
        "--report=" + dir);
  }

  private Element suite() throws Exception {
    return (Element)
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(dir.resolve("junit.xml").toFile())
            .getElementsByTagName("testsuite")
            .item(0);
  }
}
