package example.greenhouse;

import com.telamin.fluxtion.runtime.annotations.OnTrigger;
import com.telamin.fluxtion.runtime.audit.EventLogNode;

/** Wakes the grower while there is still time to act. */
public class Pager extends EventLogNode {
    private static final double TOO_COLD = 6;

    private final Smoother smoother;

    public Pager(Smoother smoother) {
        this.smoother = smoother;
    }

    @OnTrigger
    public boolean check() {
        boolean tooCold = smoother.mean() < TOO_COLD;
        if (tooCold) {
            auditLog.warn("paged", smoother.mean());
        }
        return tooCold;
    }
}
