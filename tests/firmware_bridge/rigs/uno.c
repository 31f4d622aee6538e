// Runs an Uno image in simavr, never ahead of the wall clock.
// usage: uno IMAGE.hex EEPROM_FILE SERIAL_FD HELD_MASK
// An image that does not begin at 0 is a bootloader. Then BUTTON 8 is the reset line, and bytes are
// garbled unless the host has set the chip's speed.
// stdin: lines of "BUTTON DOWN MICROS" triples, timed from when the line is read. stdout: "lamps MASK".

#include <poll.h>
#include <simavr/avr_eeprom.h>
#include <simavr/avr_ioport.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_hex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

enum { MHZ = 16, TICK = 100 * MHZ, BYTE_TIME = 87 * MHZ };

static avr_t *avr;
static int serial_fd;
static unsigned down_mask;

static avr_cycle_count_t wall_cycles(void) {
  static double start;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  double micros = now.tv_sec * 1e6 + now.tv_nsec / 1e3;
  if (!start) start = micros;
  return (micros - start) * MHZ;
}

// The levels are declared external too, or simavr lets a pull-up overrule a closed button.
static void set_button(int button, int down) {
  down_mask = (down_mask & ~(1u << button)) | down << button;
  avr_ioport_external_t d = {'D', 0xFC, ~down_mask << 2 & 0xFC}, b = {'B', 0x03, ~down_mask >> 6 & 0x03};
  avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &d);
  avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('B'), &b);
  avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ(button < 6 ? 'D' : 'B'), (button + 2) % 8), !down);
}

// Two agendas, each in order of time: the contacts, and the bytes from the host.
typedef struct {
  struct { avr_cycle_count_t at; int value; } items[4096];
  unsigned head, tail;
} agenda_t;
static agenda_t contacts, bytes;

static avr_cycle_count_t on_due(avr_t *_, avr_cycle_count_t when, void *param) {
  agenda_t *agenda = param;
  int value = agenda->items[agenda->tail++ % 4096].value;
  if (agenda == &contacts) set_button(value >> 1, value & 1);
  else avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), value);
  if (agenda->tail == agenda->head) return 0;
  avr_cycle_count_t next = agenda->items[agenda->tail % 4096].at;
  return next > when ? next : when + 1;
}

static void plan(agenda_t *agenda, avr_cycle_count_t at, int value) {
  if (agenda->head == agenda->tail) avr_cycle_timer_register(avr, at - avr->cycle, on_due, agenda);
  agenda->items[agenda->head % 4096].at = at;
  agenda->items[agenda->head++ % 4096].value = value;
}

static void on_uart_byte(avr_irq_t *irq, uint32_t value, void *param) {
  char byte = value;
  if (write(serial_fd, &byte, 1) < 0) return;  // nobody listens, as before the host has opened the port
}

// Sleep skips to the next timer, so this one keeps the chip from running ahead.
static avr_cycle_count_t on_tick(avr_t *_, avr_cycle_count_t when, void *param) { return when + TICK; }
static void never_wait(avr_t *_, avr_cycle_count_t cycles) {}

// A reset, the watchdog's too, makes simavr forget its timers and the pins' levels.
static void rewire(void) {
  contacts.head = contacts.tail = bytes.head = bytes.tail = 0;
  for (int step = 0; step < 16; step++) set_button(step / 2, !(down_mask >> step / 2 & 1));  // to and fro
  avr_cycle_timer_register(avr, TICK, on_tick, NULL);
}

static void reset(void) {
  avr_reset(avr);
  avr->data[0x54] = 2;  // MCUSR says that the reset pin did it
  rewire();
}

static int speeds_agree(void) {
  struct termios host;
  tcgetattr(serial_fd, &host);
  int baud = MHZ * 1000000 / (avr->data[0xC0] & 2 ? 8 : 16) / (avr->data[0xC4] + 1);  // UCSR0A and UBRR0L
  return cfgetospeed(&host) == (baud > 80000 ? B115200 : B57600);
}

static void report_lamps(void) {
  static unsigned before;
  unsigned lamps = (avr->data[0x25] >> 2 & 15) | (avr->data[0x28] & 15) << 4;  // PORTB and PORTC
  if (lamps != before) printf("lamps %u\n", before = lamps);
  fflush(stdout);
}

int main(int argc, char **argv) {
  ihex_chunk_p chunks;
  if (read_ihex_chunks(argv[1], &chunks) < 1) return 1;
  uint32_t base = chunks->baseaddr, uart_flags = 0;
  uint8_t cells[1024];
  avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  avr->frequency = MHZ * 1000000;
  avr->sleep = never_wait;
  avr_loadcode(avr, chunks->data, chunks->size, base);
  avr->pc = avr->reset_pc = base;
  avr->codeend = avr->flashend;

  avr_eeprom_desc_t eeprom = {cells, 0, sizeof cells};
  FILE *file = fopen(argv[2], "rb");
  if (file && fread(cells, sizeof cells, 1, file)) avr_ioctl(avr, AVR_IOCTL_EEPROM_SET, &eeprom);

  serial_fd = atoi(argv[3]);
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &uart_flags);
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), on_uart_byte, NULL);
  for (int button = 0; button < 8; button++) set_button(button, atoi(argv[4]) >> button & 1);
  avr_cycle_timer_register(avr, TICK, on_tick, NULL);

  struct pollfd inputs[] = {{0, POLLIN}, {serial_fd, POLLIN}};
  for (char line[65536];;) {
    for (avr_cycle_count_t until = wall_cycles(); avr->cycle + 2 * TICK < until;) {
      avr_run(avr);
      if (base && avr->pc == base) rewire();
    }
    report_lamps();
    if (!poll(inputs, 2, 1)) continue;
    if (inputs[1].revents & POLLIN) {
      int length = read(serial_fd, line, 64);
      avr_cycle_count_t now = wall_cycles();
      // A bootloader is sent whole pages, which must not overtake one another or the old one's slower UART.
      if (base && bytes.head != bytes.tail) now = bytes.items[(bytes.head - 1) % 4096].at;
      int garbled = base && !speeds_agree(), spacing = base ? 2 * BYTE_TIME : BYTE_TIME;
      for (int i = 0; i < length; i++) plan(&bytes, now + (i + 1) * spacing, garbled ? 0xF8 : line[i] & 0xFF);
    }
    if (inputs[0].revents) {
      int length = read(0, line, sizeof line - 1), button, down, micros, used;
      if (length <= 0) break;
      line[length] = 0;
      avr_cycle_count_t now = wall_cycles() + TICK;
      for (char *at = line; sscanf(at, "%d %d %d%n", &button, &down, &micros, &used) == 3; at += used) {
        if (button == 8) reset();
        else plan(&contacts, now + (avr_cycle_count_t)micros * MHZ, button << 1 | down);
      }
    }
  }
  avr_ioctl(avr, AVR_IOCTL_EEPROM_GET, &eeprom);
  return fwrite(eeprom.ee, sizeof cells, 1, fopen(argv[2], "wb")) != 1;
}
