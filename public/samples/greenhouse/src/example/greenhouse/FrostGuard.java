package example.greenhouse;

import com.telamin.fluxtion.runtime.annotations.OnTrigger;
import com.telamin.fluxtion.runtime.audit.EventLogNode;

/** Records frost for the morning's report. Waking the grower is the pager's job. */
public class FrostGuard extends EventLogNode {
    private static final double FROST = 2;

    private final AirProbe probe;

    public FrostGuard(AirProbe probe) {
        this.probe = probe;
    }

    @OnTrigger
    public boolean check() {
        auditLog.info("frostBreach", probe.celsius() < FROST);
        return false;
    }
}
