#include "refusal.h"

typedef struct limit {
    const char *letter;
    unsigned most;
    unsigned wanted;
} limit;

static void tell(scb_text *text, limit broken)
{
    scb_text_add(text, " takes ");
    scb_text_add(text, broken.letter);
    scb_text_add(text, " up to ");
    scb_text_add_number(text, broken.most);
    scb_text_add(text, ", not ");
    scb_text_add_number(text, broken.wanted);
}

void scb_tell_sampler_limit(scb_text *text, const scb_demand *demand)
{
    if (demand->secret_bound > SCB_MAX_ETA) {
        scb_text_add(text, "the core's sampler");
        tell(text, (limit){"eta", SCB_MAX_ETA, demand->secret_bound});
    }
}

static void tell_of_service(scb_text *text, const scb_service *service, const scb_demand *demand)
{
    const limit limits[] = {
        {"l", service->max_columns, demand->shape.columns},
        {"l + 1", service->max_rows, demand->shape.rows},
        {"q", service->ring.bits, demand->ring.bits},
        {"eta", service->secret_bound, demand->secret_bound},
    };
    scb_text_add(text, "the ");
    scb_text_add(text, scb_engine_name(service->engine));
    scb_text_add(text, " engine");
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        if (limits[i].wanted > limits[i].most) {
            tell(text, limits[i]);
            return;
        }
    }
    scb_text_add(text, " needs a longer job than the core takes");
}

void scb_tell_engine_limits(scb_text *text, const scb_core *core, const scb_demand *demand,
                            unsigned engine)
{
    bool has_ring = false;
    for (const scb_service *service = core->services;
         service < core->services + core->service_count; service++) {
        if (!scb_takes_ring(service, demand) ||
            (engine != SCB_ANY_ENGINE && service->engine != engine))
            continue;
        scb_text_add(text, has_ring ? "; " : "");
        tell_of_service(text, service, demand);
        has_ring = true;
    }
    if (!has_ring) {
        scb_text_add(text, engine == SCB_ANY_ENGINE ? "no engine" : "no such engine");
        scb_text_add(text, " of the core has the ring of n = ");
        scb_text_add_number(text, demand->ring.degree);
    }
}
