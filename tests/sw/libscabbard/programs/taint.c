/* Under Valgrind: marks secrets as undefined, so that any branch or address that depends on one is
 * reported. With an argument it leaks a bit on purpose, to show that it would be. */
#include "arch/kernels.h"
#include "in_flight.h"

#include <valgrind/memcheck.h>

static exchange x;

/* The secret did flow all the way to this output. */
static void check_tainted(const void *output)
{
    uint8_t undefined_bits = 0;
    CHECK(VALGRIND_GET_VBITS(output, &undefined_bits, 1) == 1 && undefined_bits != 0);
}

/* Everything stays tainted, public keys and ciphertexts too: the code may branch on none of it. */
static void run_tainted(scabbard_kem *kem)
{
    exchange_prepare(&x, kem, 1);
    VALGRIND_MAKE_MEM_UNDEFINED(x.keygen_coins, sizeof x.keygen_coins);
    VALGRIND_MAKE_MEM_UNDEFINED(x.encaps_coins, sizeof x.encaps_coins);
    VALGRIND_MAKE_MEM_UNDEFINED(x.secret, sizeof x.secret);

    CHECK_OK(exchange_keygen(&x));
    check_tainted(x.sk);
    exchange_on_cpu(&x);
    VALGRIND_MAKE_MEM_UNDEFINED(x.sk, sizeof x.sk);
    CHECK_OK(exchange_check_key(&x));
    if (!scabbard_kem_engine(kem)) {
        if (!is_own_set(x.scheme))
            CHECK_OK(exchange_through_pem(&x));
        check_tainted(x.sk);
        CHECK_OK(exchange_public_key_of(&x));
        check_tainted(x.pk);
    }
    CHECK_OK(exchange_encaps(&x));
    check_tainted(x.sent);
    CHECK_OK(exchange_decaps(&x));
    check_tainted(x.received);
    CHECK_OK(exchange_matvec(&x));
    check_tainted(x.product);

    CHECK_OK(exchange_open_keys(&x));
    CHECK_OK(exchange_encaps_prepared(&x));
    check_tainted(x.sent);
    CHECK_OK(exchange_decaps_prepared(&x));
    check_tainted(x.received);
    exchange_close_keys(&x);

    memset(x.sk, 0xAA, sizeof x.sk);
    VALGRIND_MAKE_MEM_UNDEFINED(x.sk, sizeof x.sk);
    if (is_ntru(x.scheme))
        CHECK(exchange_check_key(&x) == SCABBARD_ERR_SECRET_KEY_PAIR);
    else
        CHECK(exchange_decaps(&x) == SCABBARD_ERR_SECRET_RANGE);
}

static void run_tainted_in_flight(scabbard_kem *kem)
{
    exchange_prepare(&x, kem, 1);
    VALGRIND_MAKE_MEM_UNDEFINED(x.keygen_coins, sizeof x.keygen_coins);
    VALGRIND_MAKE_MEM_UNDEFINED(x.encaps_coins, sizeof x.encaps_coins);

    CHECK_OK(queued_keygen(&x));
    check_tainted(x.sk);
    exchange_on_cpu(&x);
    VALGRIND_MAKE_MEM_UNDEFINED(x.sk, sizeof x.sk);
    CHECK_OK(queued_encaps(&x));
    check_tainted(x.sent);
    CHECK_OK(queued_decaps(&x));
    check_tainted(x.received);
    CHECK_OK(cancelled_decaps(&x));

    CHECK_OK(exchange_open_keys(&x));
    CHECK_OK(queued_decaps_prepared(&x));
    check_tainted(x.received);
    CHECK_OK(long_encaps_prepared(&x));
    check_tainted(x.sent);
    CHECK_OK(long_decaps_prepared(&x));
    check_tainted(x.received);
    exchange_close_keys(&x);
}

int main(int argc, char **argv)
{
    static soft_core core;
    CHECK(RUNNING_ON_VALGRIND);
    soft_core_open(&core);
    if (argc > 1) {
        scabbard_kem *kem = open_kem(argv[1], NULL);
        run_tainted(kem);
        if (x.sent[0] & 1)
            puts("odd");
        scabbard_kem_close(kem);
    } else {
        for_each_kem(core.accelerator, run_tainted);
        for_each_offloaded_kem(core.accelerator, run_tainted);
        for_each_way_to_queue(&core, run_tainted_in_flight);
        puts(scb_cpu()->name);
    }
    scabbard_accelerator_close(core.accelerator);
    return 0;
}
