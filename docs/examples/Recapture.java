import org.kemiri.*;

/** Survival from marked animals. Each has a row for every season after its release, in which it may be seen if it lives. */
public final class Recapture extends Model {
    public final Dim rows = dim("N"), animals = dim("A");
    public final Index animal = index("animal", rows, animals);
    public final Real survival = param("survival", beta(4, 2)), sighting = param("sighting", beta(2, 2));
    public final Ints alive = param("alive", rows,
            markov(bernoulli(survival), last -> bernoulli(last.times(survival))).per(animal));
    public final Ints seen = observe("seen", rows, bernoulli(alive.toVec().times(sighting)));
}
