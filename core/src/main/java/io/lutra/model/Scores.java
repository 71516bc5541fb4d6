package io.lutra.model;

/**
 * How well a model's tables did on some labelled data.
 *
 * @param balancedAccuracy the mean recall of the classes present
 * @param falseAlarmRate the share of normal rows given an attack class
 */
public record Scores(
    double accuracy, double balancedAccuracy, double macroF1, double falseAlarmRate) {}
