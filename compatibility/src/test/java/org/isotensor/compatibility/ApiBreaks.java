package org.isotensor.compatibility;

import static japicmp.model.JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE;
import static japicmp.model.JApiCompatibilityChangeType.METHOD_ABSTRACT_NOW_DEFAULT;
import static japicmp.model.JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE;
import static japicmp.model.JApiCompatibilityChangeType.METHOD_NOW_ABSTRACT;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.cmp.JarArchiveComparatorOptions.ClassPathMode;
import japicmp.filter.JavadocLikePackageFilter;
import japicmp.model.AccessModifier;
import japicmp.model.JApiBehavior;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChangeType;
import japicmp.model.JApiField;
import japicmp.model.JApiMethod;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import javassist.CtBehavior;
import javassist.CtClass;
import javassist.CtMethod;
import javassist.Modifier;
import javassist.NotFoundException;
import javassist.bytecode.Descriptor;

/** The changes to one public type that break code compiled, or written, against its old form. */
final class ApiBreaks {
  private static final Set<JApiCompatibilityChangeType> NEW_ABSTRACT_METHOD =
      Set.of(
          METHOD_ADDED_TO_INTERFACE,
          METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE,
          METHOD_NOW_ABSTRACT);

  private final JApiClass type;
  private final CtClass old;
  private final SortedSet<String> breaks = new TreeSet<>();

  private ApiBreaks(JApiClass type) {
    this.type = type;
    this.old = type.getOldClass().orElseThrow();
  }

  /** Returns a line for each break between two jars, each of which has its own class path. */
  static List<String> between(Path oldJar, List<Path> oldPath, Path newJar, List<Path> newPath)
      throws NotFoundException {
    JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
    options.setAccessModifier(AccessModifier.PROTECTED);
    options.setNoAnnotations(true);
    options.setClassPathMode(ClassPathMode.TWO_SEPARATE_CLASSPATHS);
    options.setOldClassPath(oldPath.stream().map(Path::toString).toList());
    options.setNewClassPath(newPath.stream().map(Path::toString).toList());
    options.getFilters().getExcludes().add(new JavadocLikePackageFilter("*.internal", false));
    // The application provides Spark, so neither class path has it.
    options
        .getIgnoreMissingClasses()
        .setIgnoreMissingClassRegularExpression(
            List.of(Pattern.compile("org\\.apache\\.spark\\..*")));
    List<String> breaks = new ArrayList<>();
    for (JApiClass type :
        new JarArchiveComparator(options)
            .compare(
                new JApiCmpArchive(oldJar.toFile(), "old"),
                new JApiCmpArchive(newJar.toFile(), "new"))) {
      if (isVisible(type.getOldClass().orElse(null))) {
        breaks.addAll(new ApiBreaks(type).find());
      }
    }
    return breaks;
  }

  private static boolean isVisible(CtClass type) throws NotFoundException {
    return type != null
        && isVisible(type.getModifiers())
        && (type.getDeclaringClass() == null || isVisible(type.getDeclaringClass()));
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  private SortedSet<String> find() throws NotFoundException {
    report("", type);
    if (type.getChangeStatus() == JApiChangeStatus.REMOVED) {
      return breaks;
    }
    if (!isSealed(old) && isSealed(type.getNewClass().orElseThrow()) && !old.isEnum()) {
      add("", "now sealed");
    }
    report("", type.getSuperclass());
    type.getInterfaces().forEach(parent -> report(" : " + parent.getFullyQualifiedName(), parent));
    // japicmp also lists a constructor that no user could call, if its parameters change.
    type.getConstructors().stream()
        .filter(c -> c.getOldConstructor().map(was -> isVisible(was.getModifiers())).orElse(true))
        .forEach(c -> report(c.getOldConstructor().map(this::name).orElse(""), c));
    for (JApiField field : type.getFields()) {
      report("." + field.getName(), field);
      if (field.getChangeStatus() == JApiChangeStatus.NEW && isClosedEnum()) {
        field
            .getNewFieldOptional()
            .filter(added -> Modifier.isEnum(added.getModifiers()))
            .ifPresent(added -> add("." + added.getName(), "constant added to a closed enum"));
      }
    }
    for (JApiMethod method : type.getMethods()) {
      CtMethod either = method.getOldMethod().or(method::getNewMethod).orElseThrow();
      report(name(either), method);
      report(name(either), method.getReturnType());
      if (method.getChangeStatus() == JApiChangeStatus.REMOVED
          && method.isBinaryCompatible()
          && isVisible(either.getModifiers())) {
        compareWithInherited(either);
      }
    }
    return breaks;
  }

  /** japicmp accepts a method that moved to a supertype on its name and erased types alone. */
  private void compareWithInherited(CtMethod moved) throws NotFoundException {
    CtMethod inherited;
    try {
      inherited = type.getNewClass().orElseThrow().getMethod(moved.getName(), moved.getSignature());
    } catch (NotFoundException e) {
      add(name(moved), "method removed");
      return;
    }
    if (old.isInterface() && Modifier.isStatic(moved.getModifiers())) {
      add(name(moved), "method removed, since interfaces do not inherit static methods");
    } else if (!declaration(moved).equals(declaration(inherited))) {
      add(name(moved), "moved to " + inherited.getDeclaringClass().getName() + " and changed");
    }
  }

  private List<Object> declaration(CtMethod method) throws NotFoundException {
    int ignored = isOnlyForCalling() ? Modifier.ABSTRACT : 0;
    return Arrays.asList(
        method.getModifiers() & ~ignored,
        method.getGenericSignature(),
        Arrays.stream(method.getExceptionTypes()).map(CtClass::getName).toList());
  }

  /** As the Javadoc of the package {@code org.isotensor} says; or nobody else can implement it. */
  private boolean isOnlyForCalling() {
    return isSealed(old)
        || (old.isInterface()
            && old.getPackageName().equals("org.isotensor")
            && !old.getSimpleName().matches("Gradients?Function"));
  }

  private static boolean isSealed(CtClass type) {
    return type.getClassFile2().getAttribute("PermittedSubclasses") != null;
  }

  /** Engines switch over the enums of the SPI without a default. */
  private boolean isClosedEnum() {
    return old.isEnum() && old.getPackageName().equals("org.isotensor.spi");
  }

  private void report(String member, JApiCompatibility element) {
    element.getCompatibilityChanges().stream()
        .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
        .map(change -> change.getType())
        .filter(kind -> kind != METHOD_ABSTRACT_NOW_DEFAULT) // Every implementer overrides it.
        .filter(kind -> !(NEW_ABSTRACT_METHOD.contains(kind) && isOnlyForCalling()))
        .forEach(kind -> add(member, kind.name().toLowerCase(Locale.ROOT).replace('_', ' ')));
    if (element instanceof JApiBehavior behavior) {
      behavior.getParameters().forEach(parameter -> report(member, parameter));
    }
  }

  private void add(String member, String reason) {
    breaks.add(old.getName() + member + ": " + reason);
  }

  private String name(CtBehavior member) {
    return "." + member.getName() + Descriptor.toString(member.getSignature());
  }
}
