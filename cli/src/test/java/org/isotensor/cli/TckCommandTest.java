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

  private Element suite() throws Exception {
    return (Element)
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(dir.resolve("junit.xml").toFile())
            .getElementsByTagName("testsuite")
            .item(0);
  }
}
