// A build that runs no test can succeed, so this reads what each of the three did.
import groovy.xml.XmlSlurper

def report = { suffix ->
  new XmlSlurper().parse(new File(basedir, "target/surefire-reports/TEST-MyEngineTest${suffix}.xml"))
}
def passed = { suite -> suite.testcase.findAll { it.skipped.isEmpty() }.size() }

def whole = report('')
assert passed(whole) > 100
// The last test counts the checks that ran, and is skipped if any was left out.
assert whole.testcase[-1].skipped.isEmpty()

for (version in ['5.10.3', '6.1.3']) {
  def suite = report("-$version")
  assert passed(suite) > 0
  def classPath = suite.'**'.find { it.@name == 'surefire.test.class.path' }.@value.text()
  assert classPath.contains("junit-jupiter-api-${version}.jar")
}
true
