package io.lutra.input;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes a setting, once. The configuration reference is generated from these. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Doc {
  String value();

  /**
   * The default, as it would be typed in YAML. A key that is left out takes it. With none, the key
   * is required, unless its type is optional, a collection or a section.
   */
  String orElse() default "";
}
