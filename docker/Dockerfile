# From the checkout's root: docker build -f docker/Dockerfile -t redactor .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /src
COPY . .
RUN mvn -B -q -Dquick -Dmaven.test.skip -Prelease -pl redactor-server -am package \
    && mkdir /opt/redactor \
    && tar -xzf redactor-server/target/redactor-*.tar.gz -C /opt/redactor --strip-components=1

FROM eclipse-temurin:17-jre
RUN useradd --uid 10001 --create-home redactor && install -d -o redactor /home/redactor/.cache
COPY --from=build /opt/redactor /opt/redactor
USER 10001
ENTRYPOINT ["/opt/redactor/redactor"]
CMD ["serve"]
