package org.isotensor.spark;

import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** Gives a test class one local context, and each of its tests a new model with eight replicas. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnLocalSpark {
  JavaSparkContext spark;
  Model model;
  SparkReplicas replicas;

  SparkConf conf() {
    return Contexts.local();
  }

  @BeforeAll
  void startSpark() {
    spark = new JavaSparkContext(conf());
  }

  @BeforeEach
  void createModel() {
    model = new Model();
    replicas = SparkReplicas.of(spark, model.store, 8);
  }

  @AfterEach
  void closeModel() {
    model.close();
  }

  @AfterAll
  void stopSpark() {
    spark.close();
  }
}
