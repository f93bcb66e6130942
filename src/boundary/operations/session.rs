//! Operations on one session. `session` describes their order.

use crate::boundary::table::Table;

pub fn operations(table: &mut impl Table) {
    table.add("load", |engine, stored| Ok(engine.session()?.load(stored)));
    table.add("inherit", |engine, parent| Ok(engine.session()?.inherit(parent)));
    table.add("configure", |engine, surroundings| engine.session()?.configure(surroundings));
    table.add("update", |engine, update| {
        engine.session()?.update(update);
        Ok(())
    });
    table.add("prepare", |engine, request| Ok(engine.session()?.prepare(request)));
    table.add("original", |engine, file: String| Ok(engine.session()?.original(&file)));
    table.add("resend", |engine, failed| Ok(engine.session()?.resend(failed)));
    table.add("observe", |engine, reply| Ok(engine.session()?.observe(reply)));
    table.add("apply", |engine, change| Ok(engine.session()?.apply(change)));
    table.add("measure", |engine, host_tokens| Ok(engine.session()?.measure(host_tokens)));
    table.add("settings", |engine, ()| Ok(engine.session()?.settings()));
    table.add("checkCall", |engine, call| Ok(engine.session()?.check_call(&call)));
}
