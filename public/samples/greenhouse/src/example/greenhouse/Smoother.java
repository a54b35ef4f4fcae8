package example.greenhouse;

import com.telamin.fluxtion.runtime.annotations.OnTrigger;
import com.telamin.fluxtion.runtime.audit.EventLogNode;

/** A moving average, so that a draught does not start the boiler. */
public class Smoother extends EventLogNode {
    private static final double WEIGHT = 0.3;

    private final AirProbe probe;
    private double mean;
    private boolean started;

    public Smoother(AirProbe probe) {
        this.probe = probe;
    }

    @OnTrigger
    public boolean update() {
        mean = started ? mean + WEIGHT * (probe.celsius() - mean) : probe.celsius();
        started = true;
        auditLog.info("mean", mean);
        return true;
    }

    public double mean() {
        return mean;
    }
}
