package io.lutra.allocation;

import io.lutra.fleet.SwitchSpec;
import io.lutra.model.Catalogue;
import java.util.List;

/**
 * A switch of the fleet. Give the planner the same objects while nothing changes: it compares by
 * identity first.
 *
 * @param models those that it holds or is about to hold; may be empty
 */
public record Member(SwitchSpec spec, List<Catalogue.Entry> models) {}
