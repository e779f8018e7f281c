# Sourced by the launchers beside it. Runs a main class from a checkout, building it when needed, or
# from the unpacked archive. The launcher sets:
#   self     its own real path
#   module   the module that leaves the jars in its target/lib
#   main     the main class
# shellcheck shell=sh disable=SC2154

name=$(basename "$self")
home=$(dirname "$(dirname "$self")")

fail() {
  echo "$name: $1" >&2
  exit 2
}

if [ -n "${JAVA_HOME:-}" ]; then
  java=$JAVA_HOME/bin/java
  [ -x "$java" ] || fail "JAVA_HOME is $JAVA_HOME, which has no bin/java"
else
  java=$(command -v java) || fail "found no java: install JDK 17 or later, or set JAVA_HOME"
fi

# Without the first two, DJL contacts a cloud metadata address.
export DJL_OFFLINE=true OPT_OUT_TRACKING=true
export TF_CPP_MIN_LOG_LEVEL="${TF_CPP_MIN_LOG_LEVEL:-3}"

sources="tck weights examples/framework $module"
profiles=
options=
spark_jars=
if [ "$module" = examples/spark ]; then
  # Executors start from this installation, which the build lays out. All of Spark stays on loopback.
  export SPARK_HOME="$home/examples/spark-home/target" SPARK_SCALA_VERSION=2.13
  export SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1
  sources="$sources spark examples/spark-home"
  profiles=-Pintegration
  options=$(printf -- '--add-opens=java.base/%s=ALL-UNNAMED ' java.lang.invoke java.nio java.util sun.nio.ch)
  spark_jars=$SPARK_HOME/jars
fi

is_current() (
  cd "$home"
  # shellcheck disable=SC2012 # the jars have plain names
  newest=$(ls -t "$module"/target/lib/*.jar 2>/dev/null | head -n 1)
  [ -n "$newest" ] && [ ! -e "$module/target/building" ] || return 1
  [ -z "$spark_jars" ] || [ -d "$spark_jars" ] || return 1
  for directory in . bom backend-* $sources; do
    for input in "$directory/pom.xml" "$directory/src/main"; do
      [ ! -e "$input" ] || [ -z "$(find "$input" -newer "$newest")" ] || return 1
    done
  done
)

build() (
  cd "$home"
  command -v mvn >/dev/null || fail "found no mvn: install Maven 3.8.7 or later to build this"
  mkdir -p target "$module/target"
  exec 9>target/build.lock
  if command -v flock >/dev/null; then
    flock 9
    if is_current; then return; fi
  fi
  echo "$name: building; the first time, this downloads the engines" >&2
  # Stays behind if the build fails or is interrupted.
  touch "$module/target/building"
  rm -rf "$lib" ${spark_jars:+"$spark_jars"}
  log=$home/target/build.log
  mvn -B -q -Dquick -Dmaven.test.skip $profiles -pl "$module" -am package </dev/null >"$log" 2>&1 || {
    grep -m 10 ERROR "$log" >&2 || true
    fail "the build failed; see $log"
  }
  touch -c "$lib"/*.jar
  rm "$module/target/building"
)

if [ -f "$home/$module/pom.xml" ]; then
  lib=$home/$module/target/lib
  is_current || build
else
  lib=$home/lib
fi

if [ -t 2 ]; then progress=true; else progress=false; fi

# The native-access options silence JDK 24 and later; the first flag lets older ones skip them.
# shellcheck disable=SC2086 # the options are several words
exec "$java" -XX:+IgnoreUnrecognizedVMOptions --enable-native-access=ALL-UNNAMED \
  --sun-misc-unsafe-memory-access=allow -Disotensor.progress=$progress $options ${JAVA_OPTS:-} \
  -cp "${spark_jars:+$spark_jars/*:}$lib/*" "$main" "$@"
