package io.lutra.cli.operate;

import java.util.List;

/** The commands that run and steer the job. */
public final class OperateCommands {
  public static final List<Class<?>> ALL =
      List.of(
          DemoCommand.class,
          RunCommand.class,
          CheckConfigCommand.class,
          ReplayCommand.class,
          TapCommand.class,
          StatusCommand.class,
          FleetOrders.Switches.class,
          FleetOrders.TakeOver.class,
          FleetOrders.SetPolicy.class,
          FleetOrders.Allow.class,
          StopDroppingCommand.class,
          FleetOrders.ResumeDropping.class,
          ModelOrders.Retrain.class,
          ModelOrders.Deploy.class,
          ModelOrders.Approve.class,
          ModelOrders.Rollback.class,
          ModelOrders.Pin.class,
          ModelOrders.Unpin.class);

  private OperateCommands() {}
}
