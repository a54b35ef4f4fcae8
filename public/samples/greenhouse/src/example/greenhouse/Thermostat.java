package example.greenhouse;

import com.telamin.fluxtion.runtime.annotations.ExportService;
import com.telamin.fluxtion.runtime.annotations.OnTrigger;
import com.telamin.fluxtion.runtime.audit.EventLogNode;

public class Thermostat extends EventLogNode implements @ExportService Controls {
    private static final double SLACK = 0.5;

    private final Smoother smoother;
    private double target = 14;
    private boolean demand;

    public Thermostat(Smoother smoother) {
        this.smoother = smoother;
    }

    @OnTrigger
    public boolean decide() {
        boolean before = demand;
        demand = smoother.mean() < (demand ? target + SLACK : target - SLACK);
        auditLog.info("target", target).info("demand", demand);
        return demand != before;
    }

    @Override
    public void setTarget(double celsius) {
        target = celsius;
        auditLog.info("target", target);
    }

    public boolean demand() {
        return demand;
    }
}
