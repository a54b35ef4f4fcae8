package example.greenhouse;

import com.telamin.fluxtion.runtime.annotations.OnTrigger;
import com.telamin.fluxtion.runtime.audit.EventLogNode;

public class Boiler extends EventLogNode {
    private final Thermostat thermostat;

    public Boiler(Thermostat thermostat) {
        this.thermostat = thermostat;
    }

    @OnTrigger
    public boolean switchOver() {
        auditLog.info("burning", thermostat.demand());
        return true;
    }
}
