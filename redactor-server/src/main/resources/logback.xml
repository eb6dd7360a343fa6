<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <!-- No stack traces: an exception's message could hold digits. -->
      <pattern>%d{"yyyy-MM-dd'T'HH:mm:ss.SSSX", UTC} %-5level %replace(%msg){'\p{Cntrl}', '?'}%n%nopex</pattern>
    </encoder>
  </appender>
  <logger name="dev.redactor" level="${REDACTOR_LOG_LEVEL:-INFO}"/>
  <logger name="audit" level="INFO"/>
  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
