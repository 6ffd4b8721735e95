/** The Stan front end. */
module org.kemiri.stan {
    requires transitive org.kemiri.core;

    exports org.kemiri.stan;
}
