/* What the library says of itself and of its statuses. */
#include "arch/kernels.h"

#include <scabbard/transport.h>

const char *scabbard_version(void)
{
    return SCB_LIBRARY_VERSION;
}

const char *scabbard_cpu_kernels(void)
{
    return scb_cpu()->name;
}

const char *scabbard_strerror(scabbard_status status)
{
    switch (status) {
    case SCABBARD_OK:
        return "success";
    case SCABBARD_ERR_NULL:
        return "a required pointer is NULL";
    case SCABBARD_ERR_OVERLAP:
        return "an output overlaps another buffer";
    case SCABBARD_ERR_SCHEME:
        return "no scheme has that name, or its changes break a rule";
    case SCABBARD_ERR_ENGINE_NAME:
        return "no engine has that name";
    case SCABBARD_ERR_OPTION:
        return "the options are uninitialised or unknown, or need an accelerator and name none";
    case SCABBARD_ERR_COUNT:
        return "the batch or queue is empty or past the limit";
    case SCABBARD_ERR_PUBLIC_KEY_LENGTH:
        return "the public key has the wrong length for the scheme";
    case SCABBARD_ERR_SECRET_KEY_LENGTH:
        return "the secret key has the wrong length for the scheme";
    case SCABBARD_ERR_CIPHERTEXT_LENGTH:
        return "the ciphertext has the wrong length for the scheme";
    case SCABBARD_ERR_SHARED_SECRET_LENGTH:
        return "the shared secret has the wrong length";
    case SCABBARD_ERR_COINS_LENGTH:
        return "the coins have the wrong length";
    case SCABBARD_ERR_SHAPE:
        return "the shape is past the scheme's limits, or an array does not match it";
    case SCABBARD_ERR_JOB_LENGTH:
        return "a length of the job is past the limit, or is not whole words";
    case SCABBARD_ERR_RING_KIND:
        return "the ring is not plain, cyclic, negacyclic or trinomial";
    case SCABBARD_ERR_RING_DEGREE:
        return "the ring's degree is not from 1 to 1024, or is odd in a trinomial ring";
    case SCABBARD_ERR_RING_MODULUS:
        return "the ring's modulus is not from 2^1 to 2^16";
    case SCABBARD_ERR_COEFFICIENT_COUNT:
        return "an array has the wrong number of coefficients for the ring";
    case SCABBARD_ERR_SECRET_RANGE:
        return "a secret coefficient is outside the scheme's range, or past the stated bound";
    case SCABBARD_ERR_SECRET_KEY_HASH:
        return "the secret key is damaged: its hash of the public key does not match";
    case SCABBARD_ERR_SECRET_KEY_PAIR:
        return "the secret key is damaged or of another scheme: its secret does not give its "
               "public key or its inverses";
    case SCABBARD_ERR_KEY_FILE_LENGTH:
        return "the buffer for the key file has the wrong length";
    case SCABBARD_ERR_NO_IDENTIFIERS:
        return "the scheme has no object identifier, so its keys can only be raw";
    case SCABBARD_ERR_NO_KEY_FILE:
        return "the file has no PEM block of a public or private key, and is no such key in DER";
    case SCABBARD_ERR_KEY_FILE_DAMAGED:
        return "the key file is damaged or cut short";
    case SCABBARD_ERR_KEY_FILE_FOREIGN:
        return "the key is of no scheme that this library knows";
    case SCABBARD_ERR_KEY_FILE_ENCRYPTED:
        return "the key is encrypted: `openssl pkey`, with the scabbard provider, decrypts it";
    case SCABBARD_ERR_KEY_FILE_SEVERAL:
        return "the file holds more than one key of that kind";
    case SCABBARD_ERR_KEY_FILE_KIND:
        return "the file holds a public key in place of a secret one, or the reverse";
    case SCABBARD_ERR_KEY_FILE_SCHEME:
        return "the file holds a key of another scheme";
    case SCABBARD_ERR_RANDOM:
        return "the system's random source failed";
    case SCABBARD_ERR_MEMORY:
        return "out of memory";
    case SCABBARD_ERR_SYSTEM:
        return "a system call failed";
    case SCABBARD_ERR_WRONG_CORE:
        return "the accelerator is not a Scabbard core that this library knows";
    case SCABBARD_ERR_CORE_CHANGED:
        return "the core is no longer the one that was opened";
    case SCABBARD_ERR_ENGINE_ABSENT:
        return "the core lacks the engine that is needed";
    case SCABBARD_ERR_ENGINE_UNSUITED:
        return "the engine cannot serve the scheme";
    case SCABBARD_ERR_BUSY:
        return "the accelerator is busy";
    case SCABBARD_ERR_TIMEOUT:
        return "the accelerator did not answer in time";
    case SCABBARD_ERR_TRANSPORT:
        return "the transfer to or from the accelerator failed";
    case SCABBARD_ERR_BAD_RESPONSE:
        return "the accelerator's response is malformed";
    case SCABBARD_ERR_JOB_REFUSED:
        return "the core refused the job";
    case SCABBARD_ERR_OFFLOAD_ABSENT:
        return "the core was built without the units of full offload";
    case SCABBARD_ERR_OFFLOAD_UNSUITED:
        return "the core's commands cannot do this scheme's whole operations: offload only the "
               "products";
    case SCABBARD_ERR_LINK_DAMAGE:
        return "the job was damaged on its way to or from the core";
    case SCABBARD_ERR_ENGINE_BITS:
        return "the core lacks an engine that is exact for so large a modulus";
    case SCABBARD_ERR_ENGINE_BOUND:
        return "the core lacks an engine that takes so large a bound at that modulus";
    case SCABBARD_ERR_PENDING:
        return "nothing has ended yet";
    case SCABBARD_ERR_QUEUE_FULL:
        return "the queue is full: collect an operation first";
    case SCABBARD_ERR_FORKED:
        return "the queue belongs to the parent process: open another";
    case SCABBARD_ERR_KEY_SCHEME:
        return "the prepared key is of another scheme than the queue";
    }
    return "unknown error";
}

const char *scabbard_job_strstatus(uint32_t status)
{
    static const char *const meanings[] = SCB_STATUS_MEANINGS;
    return status < sizeof meanings / sizeof *meanings ? meanings[status] : "unknown job status";
}
