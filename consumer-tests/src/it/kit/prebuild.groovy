// Takes the POM, the test and the engine from the docs, so that what is built is what they say.
def copy = { page, language, path ->
  // This is a copy of the project, in consumer-tests/target/it.
  def text = new File(basedir, "../../../../docs/$page").getText('UTF-8')
  def target = new File(basedir, path)
  target.parentFile.mkdirs()
  target.setText((text =~ /(?ms)^```$language\R(.*?)^```/)[0][1], 'UTF-8')
}

copy('tck.md', 'xml', 'pom.xml')
copy('tck.md', 'java', 'src/test/java/MyEngineTest.java')
copy('writing-a-backend.md', 'java', 'src/main/java/FloatArrayEngine.java')
true
